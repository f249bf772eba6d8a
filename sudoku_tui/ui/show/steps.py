"""The list of every step of logic, each with a bar as long as it is hard."""

from dataclasses import dataclass

from rich.cells import set_cell_size
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.logic import Step
from sudoku_tui.ui.show.timeline import rating_colour
from sudoku_tui.ui.theme import Palette, ink


class StepList(ScrollView, can_focus=False, inherit_bindings=False):
    ALLOW_SELECT = False
    DEFAULT_CSS = "StepList { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    @dataclass
    class Chosen(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self._steps: list[Step] = []
        self._index = 0

    def show(self, steps: list[Step], index: int) -> None:
        """`index` is that of the still, so the first step's is 1. `steps` may yet grow."""
        moved = steps is not self._steps or index != self._index
        if moved or len(steps) != self.virtual_size.height:
            self._steps, self._index = steps, index
            self.virtual_size = Size(0, len(steps))
            self.refresh()
        if moved:
            self.call_after_refresh(self._centre)

    def on_resize(self) -> None:
        self._centre()

    def on_click(self, event: events.Click) -> None:
        row = event.y + self.scroll_offset.y
        on_rows = self.scrollable_content_region.contains_point(event.screen_offset)
        if on_rows and row < len(self._steps):
            self.post_message(self.Chosen(row + 1))

    def render_line(self, y: int) -> Strip:
        palette, width = Palette.of(self.app), self.scrollable_content_region.width
        number, current = y + self.scroll_offset.y + 1, self._index
        if number > len(self._steps):
            return Strip.blank(width, ink(palette.text, palette.background))
        step = self._steps[number - 1]
        ground, flags = palette.background, ""
        if number == current:
            ground, flags = palette.raised(0.14), "bold"
        pen = ink(palette.text if number <= current else palette.muted, ground, flags)
        bar = f" {'■' * round(step.rating / 1.25):<8}" if width >= 36 else ""
        rating = f"{step.rating:4.1f}{bar}"
        name = f"{'›' if number == current else ' '}{number:>{len(str(len(self._steps)))}} "
        name, room = name + step.technique.name, max(width - len(rating), 1)
        name = set_cell_size(name, room - 1) + "…" if len(name) > room else name.ljust(room)
        colour = rating_colour(palette, step.rating)
        return Strip([Segment(name, pen), Segment(rating, ink(colour, ground, flags))])

    def _centre(self) -> None:
        top = self._index - 1 - (self.size.height - 1) // 2
        self.scroll_to(y=top, animate=False, immediate=True)
