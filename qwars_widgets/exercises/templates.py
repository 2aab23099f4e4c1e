"""A commented exercise for an instructor to start from."""

import json
from typing import NamedTuple

_HEAD = """\
# Check this file with `qwars check`, or open it in the app's Author view.
format = 1
title = {title}
points = 1  # what it is worth in `qwars grade`

# These take Markdown, with maths between dollar signs. Single quotes keep backslashes as they are.
hints = [{hint!r}]  # shown one at a time
explanation = \'\'\'
{explanation}
\'\'\'

# The board. Columns are a, b, c…, and wires count from 0. In place of wires, columns and gates,
# circuit = "mine.stim" takes them from a Stim or OpenQASM file.
"""


class Template(NamedTuple):
    """It has to be sound as it is."""

    hint: str
    explanation: str
    rest: str  # the board, the armies and the goal

    def text(self, title: str) -> str:
        title = json.dumps(title, ensure_ascii=False)
        return _HEAD.format(title=title, hint=self.hint, explanation=self.explanation) + self.rest
