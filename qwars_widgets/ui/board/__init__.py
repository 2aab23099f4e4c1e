"""The board that screens contain, and the ways to put gates on it."""
