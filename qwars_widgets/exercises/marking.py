"""Marking a written answer by its exercise's goal, with some credit for progress."""

import re
import unicodedata

from ..engine.errors import LimitError, QwarsError
from ..search.budget import Budget, OutOfTimeError
from .exercise import Exercise, MarkedAnswer

# Positions, not seconds, so that a slow machine gives the same marks as a fast one.
MOST_POSITIONS = 10_000_000
LONGEST_ANSWER = 10_000
_TYPOGRAPHY = str.maketrans("–—‐", "---", "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}")


def mark(exercise: Exercise, answer: object) -> MarkedAnswer:
    """An answer is text or a list of texts. No stored solution, and no par, plays any part."""
    text = answer_text(answer)
    if len(text) > LONGEST_ANSWER:
        return MarkedAnswer(0.0, f"The answer is over the limit of {LONGEST_ANSWER:,} characters.")
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).strip().rstrip(".")
    if not re.search(r"[^\s,;]", text):
        return MarkedAnswer(0.0, "No answer.")
    try:
        return exercise.goal.mark(exercise, text, Budget(positions=MOST_POSITIONS))
    except OutOfTimeError:
        return MarkedAnswer(
            0.0, f"Not judged: the search passed {MOST_POSITIONS:,} positions.", False
        )
    except LimitError as refusal:
        return MarkedAnswer(0.0, f"Not judged: {refusal}", False)
    except QwarsError as refusal:
        return MarkedAnswer(0.0, str(refusal))


def answer_text(answer: object) -> str:
    """An answer as text, with a line for each item of a list.

    >>> [answer_text(answer) for answer in (["H a0", "H b0"], 110, None)]
    ['H a0\\nH b0', '110', '']
    """
    items = answer if isinstance(answer, list | tuple) else [answer]
    return "\n".join(str(item) for item in items if item is not None and item is not ...).strip()
