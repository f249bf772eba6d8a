"""One module for each screen or dialog. Only the play screen is imported at the start."""
