"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Commands(CommandPalette):
    DEFAULT_CSS = """
    Commands > Vertical { width: 64; max-width: 100%; margin-top: 1; }
    Commands #--input { height: 3; border: none; }
    Commands CommandList { scrollbar-size-vertical: 1; border: none; }
    Commands SearchIcon { display: none; }
    """

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Two quick presses of Enter close it twice, which would take the game's screen too."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
