"""The list of lessons, and what their steps share."""
