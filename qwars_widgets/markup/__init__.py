"""HTML in which users' text stays text."""
