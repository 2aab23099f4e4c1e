"""A class, as its teacher and its students see it."""
