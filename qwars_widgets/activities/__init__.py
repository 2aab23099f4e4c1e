"""What a student is doing: its state, its rules and its undo list, with no page in it."""
