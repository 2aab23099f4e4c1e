"""The game: its rules as data, its state and its scoring."""
