"""The project's own files: positions, games and boards."""
