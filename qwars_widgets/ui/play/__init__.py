"""Games: at one screen, against the computer, in lessons, and in review."""
