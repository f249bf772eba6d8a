"""Text to boards and back."""
