"""The threshold plot."""
