"""The app around the screens: its addresses, its bar and its home page."""
