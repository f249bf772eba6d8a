"""Chooses one puzzle from a source that holds many."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from engine.board import Board
from engine.shape import CLASSIC
from sudoku_tui.game.game import Game
from sudoku_tui.game.starts import Shelf
from sudoku_tui.game.symbols import plural, size_name
from sudoku_tui.ui.screens.dialog import LIST_KEYS, Dialog, text_box
from sudoku_tui.ui.widgets.board import BoardWidget
from sudoku_tui.ui.widgets.rows import Rows
from sudoku_tui.ui.widgets.view import BoardView
from sudoku_tui.ui.wording import sentence

_READ_AHEAD = 2000
_MOST = 999_999  # all that are read stay in memory
_NOTHING = Board(CLASSIC)


class Chooser(Dialog[Game]):
    DEFAULT_CSS = """
    Chooser > _Frame { width: 110; height: 32; }
    Chooser #both { height: 1fr; }
    Chooser Rows { margin-top: 1; }
    Chooser BoardWidget { width: 45%; margin-left: 1; background: $surface; }
    """
    BUTTONS: ClassVar[dict[str, str]] = {"accept": "Play", "cancel": "Cancel"}
    BINDINGS: ClassVar[list[BindingType]] = LIST_KEYS

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(f"Choose a puzzle · {shelf.name}")
        self._shelf = shelf
        self._wanted = 0  # the row asked for, which may not have been read yet
        self._number = text_box(placeholder="Go to number")
        self._number.restrict = "[0-9]{0,6}"
        self._rows = Rows(self._row)
        self._rows.can_focus = False
        self._preview = BoardWidget(BoardView(_NOTHING, _NOTHING.cells))

    def fields(self) -> ComposeResult:
        yield Horizontal(Vertical(self._number, self._rows), self._preview, id="both")

    def on_mount(self) -> None:
        self._go(0)

    def on_input_changed(self) -> None:
        if self._number.value:
            self._go(int(self._number.value) - 1)

    def on_rows_moved(self) -> None:
        entry = self._shelf.entries[self._rows.index or 0]
        board = entry.board or _NOTHING
        self._preview.show(
            BoardView(
                board,
                board.cells,
                marks=lambda cell: tuple(sorted(entry.marks.get(cell, ()))),
                veil=() if entry.board else ("Damaged",),
            )
        )
        self.say(self.standing())
        index, last = self._rows.index or 0, self._rows.count - 1
        if index < last or self._wanted <= last:  # else it waits at the end for more to be read
            self._wanted = index

    def action_step(self, step: int) -> None:
        self._go((self._rows.index or 0) + step)

    def action_accept(self) -> None:
        self._go(self._wanted, play=True)

    def _go(self, index: int, play: bool = False) -> None:
        shelf, index = self._shelf, min(max(index, 0), _MOST - 1)
        self._wanted = index

        async def read() -> None:
            if not shelf.complete and index + (not play) * _READ_AHEAD // 2 >= len(shelf.entries):
                await self.compute(partial(shelf.read, min(index + _READ_AHEAD, _MOST)))
            self._rows.show(len(shelf.entries), index)
            if play and index == self._rows.index:
                self.close(shelf.game(index))

        self._rows.show(len(shelf.entries), index)
        self.attempt("Reading", read)

    def _row(self, index: int) -> str:
        entry = self._shelf.entries[index]
        number = f"{index + 1:>{len(str(self._rows.count))}}"
        if entry.board is None:
            return f"{number}  × damaged, line {entry.line:,}"
        clues = plural(entry.board.filled, "clue")
        return f"{number}  {size_name(entry.board.shape)}  {clues}  {entry.title}"

    def standing(self) -> str:
        shelf = self._shelf
        if trouble := shelf.entries[self._rows.index or 0].error or shelf.error:
            return f" {sentence(trouble)}"
        damaged = f", {shelf.damaged:,} damaged" if shelf.damaged else ""
        more = "" if shelf.complete else ", and more further on"
        return f" {plural(len(shelf.entries), 'puzzle')}{damaged}{more}"
