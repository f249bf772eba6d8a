"""The command palette. Textual's fills its list in the background, and hurried keys crash it."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from sudoku_tui.ui.screens.dialog import LIST_KEYS, Dialog, text_box
from sudoku_tui.ui.widgets.rows import Rows

Action = Callable[[], object]


class Commands(Dialog[Action]):
    DEFAULT_CSS = """
    Commands > _Frame { width: 56; height: 22; }
    Commands Rows { margin-top: 1; }
    Commands #status, Commands #buttons { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = LIST_KEYS

    def __init__(self, actions: Mapping[str, Action]) -> None:
        super().__init__("Commands")
        self._actions = actions
        self._search = text_box(placeholder="Type to search")
        self._searched: str | None = None
        self._found: list[str] = []
        self._rows = Rows(lambda index: self._found[index], empty="No such command.")
        self._rows.can_focus = False

    def fields(self) -> ComposeResult:
        yield self._search
        yield self._rows

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._searched != (text := self._search.value.casefold()):
            self._searched, words = text, text.split()
            found = [name for name in self._actions if all(w in name.casefold() for w in words)]
            self._found = sorted(found, key=lambda name: not name.casefold().startswith(text))
            self._rows.show(len(found), 0)

    def action_step(self, step: int) -> None:
        self._rows.action_step(step)

    def action_accept(self) -> None:
        self.on_input_changed()  # Enter may arrive before the news of the last letter
        if self._rows.index is not None:
            self.close(self._actions[self._found[self._rows.index]])
