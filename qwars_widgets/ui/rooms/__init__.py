"""Playing someone at another computer."""
