"""Playing, apart from any screen: moves, undo, the clock, hints, saves and settings."""
