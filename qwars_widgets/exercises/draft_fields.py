"""The keys of an exercise file as the text fields of a form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args

from .hazard import HarmKind
from .prediction import Ask

Shape = Literal[
    "text",
    "prose",
    "paragraphs",
    "number",
    "switch",
    "choice",
    "texts",
    "numbers",
    "armies",
    "hand",
]


class Field(NamedTuple):
    path: tuple[str, ...]
    label: str
    shape: Shape = "text"
    example: str = ""
    choices: tuple[str, ...] = ()
    default: object = None

    @property
    def name(self) -> str:
        return "-".join(self.path)

    def shown(self, value: Any) -> str:
        value = self.default if value is None else value
        if value is None or value is False:
            return ""
        if isinstance(value, Mapping):
            return ", ".join(f"{gate} {count}" for gate, count in value.items())
        if isinstance(value, list):
            return ("\n\n" if self.shape == "paragraphs" else ", ").join(map(str, value))
        return (
            str(value).strip().lower() if self.shape in ("choice", "switch") else str(value).strip()
        )

    def read(self, text: str) -> Any:
        """The key's value, or None to leave it out. A wrong one is kept for the checker to name."""
        text = text.replace("\r\n", "\n").strip()
        if self.shape == "switch":
            return bool(text) if bool(text) != bool(self.default) else None
        if not text:
            return {} if self.shape == "hand" else None
        parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
        if self.shape == "paragraphs":
            return re.split(r"\n\s*\n", text)
        if self.shape == "hand":
            pairs = (re.sub('[=:×"]', " ", part).split() or [part] for part in parts)
            return {words[0].upper(): _number(" ".join(words[1:]) or "1") for words in pairs}
        if self.shape == "numbers":
            return [_number(word) for part in parts for word in part.split()]
        if self.shape == "texts" or (self.shape == "armies" and len(parts) > 1):
            return parts
        return _number(text) if self.shape == "number" else text


def _number(text: str) -> int | float | str:
    if re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[0-9]{0,9}\.[0-9]{1,9}", text) else text


WORDS = (
    Field(("title",), "Title"),
    Field(("prompt",), "Task", "prose", "Left empty, the goal is stated for you"),
    Field(("hints",), "Hints, with a blank line between them", "paragraphs"),
    Field(("explanation",), "Explanation", "prose", "Markdown, with maths such as $HXH = Z$"),
    Field(("par",), "Par", "number", "the shortest"),
    Field(("points",), "Points", "number", "1"),
    Field(("reveal",), "Students may reveal the answer", "switch", default=True),
)
_ARMY = Field(("left", "army"), "Army that sets out", example="XIZ")
_HAND = Field(("left", "hand"), "Hand", "hand", "CX 2, H any")
_TARGET = Field(("goal", "target"), "Army that arrives", example="XXZ")
_STABILIZERS = Field(("goal", "stabilizers"), "Stabilizers", "texts", "Z0*Z1, Z1*Z2")
_REACH = Field(
    ("rules", "reach"), "Two-wire gates join", "choice", choices=("any", "adjacent"), default="any"
)


def goal_fields(goal: Mapping[str, Any]) -> Iterator[Field]:
    """Those that a `[goal]` table calls for, as it now stands."""
    kind, ask, harm = (
        str(goal.get(k, d)).lower() for k, d in (("kind", ""), ("ask", "out"), ("harm", "weight"))
    )
    if kind == "pattern":
        yield from (_ARMY._replace(shape="armies"), _TARGET._replace(shape="armies"), _HAND, _REACH)
    elif kind == "predict":
        yield Field(("goal", "ask"), "Ask for", "choice", choices=get_args(Ask), default="out")
        yield _TARGET if ask == "in" else _ARMY._replace(example="XIZ, or a fault such as X@b1")
        if ask in ("in", "out"):
            yield Field(("goal", "signs"), "The sign counts", "switch")
        if ask == "syndrome":
            yield _STABILIZERS
    elif kind in ("win", "mate"):
        yield _ARMY._replace(label="Left’s army")
        yield Field(("right", "army"), "Right’s army", example="ZZX")
        yield _HAND._replace(label="Left’s hand")
        if kind == "mate":
            yield _HAND._replace(path=("right", "hand"), label="Right’s hand")
        yield from (Field(("goal", "moves"), "Moves", "number", "2"), _REACH)
        yield Field(
            ("rules", "m_on_edges"),
            "M may go in the first and last columns",
            "switch",
            default=True,
        )
    elif kind in ("fault", "survive"):
        yield from (
            _STABILIZERS,
            Field(("goal", "logicals"), "Logical operators", "texts", "X0*X1*X2, Z0"),
        )
        yield Field(
            ("goal", "harm"), "Harm", "choice", choices=get_args(HarmKind), default="weight"
        )
        if harm == "weight":
            yield Field(("goal", "weight"), "Least weight", "number", "2")
            yield Field(("goal", "css"), "Weigh the X and Z parts apart", "switch")
        elif harm == "logical":
            yield Field(("goal", "extra_errors"), "With further errors: 0 or 1", "number", "0")
        else:
            yield Field(("goal", "fires"), "Detectors that fire", "numbers", "0, 2")
    if kind == "survive":
        yield _HAND
        yield Field(("goal", "through"), "New gates touch wire", "numbers", "5")
        yield Field(("goal", "reorder"), "Columns to reorder", "texts", "b, c, d")
        yield Field(("goal", "measures"), "It has to measure", "texts", "f4: Z0*Z1")
        yield Field(("goal", "prepares"), "Or it prepares the state", "switch")
