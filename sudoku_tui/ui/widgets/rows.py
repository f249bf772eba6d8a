"""A list that draws only the rows on screen, so its length costs nothing."""

from collections.abc import Callable
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sudoku_tui.text import printable
from sudoku_tui.ui.theme import Palette, ink


class Rows(ScrollView, can_focus=True, inherit_bindings=False):
    """`text(index)` gives each row, as plain text. With `index` None, no row is highlighted."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Rows { height: 1fr; overflow-x: hidden; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "edge(-1)", show=False),
        Binding("end", "edge(1)", show=False),
        Binding("enter", "choose", show=False),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        """Enter was pressed, or the highlighted row was clicked."""

    def __init__(self, text: Callable[[int], str], *, empty: str = "") -> None:
        super().__init__()
        self._text = text
        self.empty = empty
        self.count = 0
        self.index: int | None = None

    def show(self, count: int, index: int | None) -> None:
        self.count = count
        self.virtual_size = Size(0, count)
        self.highlight(index)

    def highlight(self, index: int | None) -> None:
        old = self.index
        self.index = None if index is None or not self.count else clamp(index, 0, self.count - 1)
        self.refresh()
        if self.index != old:
            self.call_after_refresh(self._reveal)
        self.post_message(self.Moved())

    def action_step(self, step: int) -> None:
        self.highlight(0 if self.index is None else self.index + step)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * self.size.height)

    def action_edge(self, direction: int) -> None:
        self.action_step(direction * self.count)

    def action_choose(self) -> None:
        if self.index is not None:
            self.post_message(self.Chosen())

    def on_click(self, event: events.Click) -> None:
        if not self.scrollable_content_region.contains_point(event.screen_offset):
            return  # it is on a scroll bar
        index = event.y + self.scroll_offset.y
        if index == self.index:
            self.action_choose()
        elif index < self.count:
            self.highlight(index)

    def render_line(self, y: int) -> Strip:
        palette, ground = Palette.of(self.app), self.background_colors[1]
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        text, style = "" if index else f" {self.empty}", ink(palette.muted, ground)
        if index < self.count:
            text = f" {printable(self._text(index))}"
            chosen = index == self.index
            style = ink(palette.entry, ground, "reverse") if chosen else ink(palette.text, ground)
        if cell_len(text) > width > 0:
            text = set_cell_size(text, width - 1) + "…"
        return Strip([Segment(set_cell_size(text, width), style)])

    def _reveal(self) -> None:
        self.scroll_to_region(Region(0, self.index or 0, 1, 1), animate=False, immediate=True)
