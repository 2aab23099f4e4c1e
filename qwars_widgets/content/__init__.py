"""Finding and reading lessons, packs of puzzles and example circuits."""
