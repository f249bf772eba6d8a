"""One line of progress on standard error, which leaves no trace."""

from rich import progress as rich
from rich.console import Console

from engine.monitor import Progress


class ProgressBar:
    def __init__(self) -> None:
        self._display = rich.Progress(
            rich.BarColumn(bar_width=24),
            rich.TextColumn("{task.description}", markup=False),
            rich.TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._display.add_task("", total=None)

    def show(self, done: int, total: int | None, within: Progress | None) -> None:
        """`done` of `total` puzzles are answered; `within` is the engine's word on the next."""
        text = f"{done:,} of {total:,} puzzles" if total else f"{done:,} puzzles"
        if within is not None and not done:
            stage, done, total = within
            text = f"{stage} {done:,} of {total:,}" if total else f"{stage} {done:,}"
        self._display.tasks[0].total = total
        self._display.update(self._task, description=text, completed=done)
        self._display.start()
        self._display.refresh()

    def hide(self) -> None:
        if self._display.live.is_started:
            self._display.stop()
