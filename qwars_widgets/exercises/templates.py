"""Commented exercises for an instructor to start from. Each works as it is."""

import json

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

_CHECK = """\
wires = 5
columns = 6
gates = ["R a4", "CX b0 b4", "CX c1 c4", "CX d2 d4", "CX e3 e4", "MZ f4"]
"""

# For each goal: a hint, an explanation, and the rest of the file.
_GOALS = {
    "pattern": (
        "An X on a control is copied to the target.",
        "Each CX turns $X \\otimes I$ into $X \\otimes X$.",
        """\
wires = 3
columns = 3
gates = ["H a0"]  # fixed
blocked = ["b2"]  # locked: takes no gate

[left]
army = "ZII"  # or a list of armies, with a target for each
hand = { CX = 2 }  # the budget: a number of each gate, or "any"

[goal]
kind = "pattern"
target = "XXX"  # the sign counts only if one is written
""",
    ),
    "predict": (
        "Take one column at a time.",
        "$HZH = X$, and the CX copies that X.",
        """\
wires = 3
columns = 3
gates = ["H a0", "CX b0 b1", "CX c2 c1"]

[left]
army = "ZIZ"  # or a fault on the way, such as "X@a1"

[goal]
kind = "predict"
ask = "out"  # or "in", "syndrome", "readouts" or "detectors"
""",
    ),
    "win": (
        "Make a soldier of yours that a CX will copy.",
        "Each CX acts on both armies: it can copy one X and cancel another.",
        """\
wires = 3
columns = 2

[left]
army = "XII"
hand = { CX = 2 }

[right]  # marches backward, and makes no moves
army = "IXX"

[goal]
kind = "win"
moves = 2  # the checker proves that fewer won't do
""",
    ),
    "mate": (
        "Threaten two things at once.",
        "Right can stop only one of them.",
        """\
wires = 3
columns = 4
gates = ["H a1", "CX b2 b1", "H c2"]

[left]
army = "XZZ"
hand = { H = "any", CX = "any", M = 1 }

[right]  # the computer replies from this hand
army = "ZZY"
hand = { H = "any", CX = "any" }

[goal]
kind = "mate"
moves = 2  # Left has to be ahead after this many moves of its own

[rules]
reach = "adjacent"  # or "any": which wires a two-wire gate may join
m_on_edges = false
""",
    ),
    "fault": (
        "A Z on a target is copied to the control.",
        "A Z halfway along the ancilla leaves $Z_2 Z_3$: a *hook error*.",
        _CHECK
        + """
[goal]
kind = "fault"
stabilizers = ["Z0*Z1*Z2*Z3"]  # the wires that these touch are the data
harm = "weight"  # or "logical", with logicals = […]; or "detectors", with fires = […]
weight = 2  # up to stabilizers, with no detector firing
""",
    ),
    "survive": (
        "Couple the flag to the ancilla on both sides of the hook.",
        "A Z between the two couplings reaches the flag once, and raises it.",
        """\
wires = 6
columns = 9
gates = [
  "R a4", "H a5", "CX b0 b4", "CX d1 d4", "CX e2 e4", "CX g3 g4", "H h5", "MZ i4", "MZ i5",
]
detectors = ["i5"]  # the flag: it has to stay fixed when there is no fault

[left]
hand = { CX = 2 }

[goal]
kind = "survive"
stabilizers = ["Z0*Z1*Z2*Z3"]
measures = ["i4: Z0*Z1*Z2*Z3"]  # the circuit's job; or prepares = true
weight = 2  # no single fault may leave this much, unnoticed
through = [5]  # new gates have to touch this wire; reorder = ["b", "d"] frees columns instead
""",
    ),
}
KINDS = tuple(_GOALS)
TEMPLATE_WORDS = tuple(parts[:2] for parts in _GOALS.values())


def exercise_template(kind: str, title: str) -> str:
    hint, explanation, rest = _GOALS[kind]
    quoted_title = json.dumps(title, ensure_ascii=False)
    return _HEAD.format(title=quoted_title, hint=hint, explanation=explanation) + rest
