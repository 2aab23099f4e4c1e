"""Rooms, in which people at different computers play one game."""
