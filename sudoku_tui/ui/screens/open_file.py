"""The file picker: a path to type, over a list of what it could become."""

import os
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from sudoku_tui import sources
from sudoku_tui.game.files import completions, typed_path
from sudoku_tui.game.starts import Opened, open_entries
from sudoku_tui.text import printable
from sudoku_tui.ui.jobs import Job
from sudoku_tui.ui.screens.dialog import LIST_KEYS, Dialog, text_box
from sudoku_tui.ui.widgets.rows import Rows


class OpenFile(Dialog[Opened]):
    DEFAULT_CSS = """
    OpenFile > _Frame { width: 72; height: 28; }
    OpenFile Rows { margin-top: 1; }
    """
    BUTTONS: ClassVar[dict[str, str]] = {"accept": "Open", "cancel": "Cancel"}
    BINDINGS: ClassVar[list[BindingType]] = LIST_KEYS

    def __init__(self, path: str = "") -> None:
        super().__init__("Open a file")
        self._path = text_box(printable(path), "Type a name or a path, or choose below")
        self._path.select_on_focus = False
        self._listed = ""  # the text that the list was made for
        self._folder = ""
        self._names: list[str] = []
        self._rows = Rows(lambda index: self._names[index], empty="Nothing here by that name.")
        self._rows.can_focus = False

    def fields(self) -> ComposeResult:
        yield self._path
        yield self._rows

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self.run_worker(self._list, exclusive=True, group="listing")  # type: ignore[arg-type]

    def action_step(self, step: int) -> None:
        self._rows.action_step(step)

    def action_accept(self) -> None:
        text, index = self._path.value, self._rows.index
        if index is not None and text == self._listed:
            path = os.path.normpath(os.path.join(self._folder, self._names[index]))
        else:
            path = typed_path(text)
        if os.path.isdir(path):
            self._path.value = os.path.join(os.path.abspath(path), "")
            self._path.action_end()
        elif path:
            self.attempt("Reading", partial(self._open, path))

    async def _list(self) -> None:
        text = self._path.value
        self._folder, self._names = await Job(partial(completions, text)).result()
        self._listed = text
        # A name typed in full is what Enter opens, though others begin the same way.
        name = os.path.basename(typed_path(text))
        index = self._names.index(name) if name in self._names else 0 if name else None
        self._rows.show(len(self._names), index)

    async def _open(self, path: str) -> None:
        self.subject = os.path.basename(path)
        self.close(await self.compute(partial(open_entries, sources.read_file(path), path)))
