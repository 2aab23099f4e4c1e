"""The screens of exercises: in lessons, in packs of puzzles, and in practice."""
