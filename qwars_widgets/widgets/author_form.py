"""The Author view's form, and the checker's verdict."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from ..engine.errors import counted
from ..exercises.checking import LEVELS, Verdict
from ..exercises.draft_fields import Field
from ..exercises.exercise import Exercise
from ..markup.prose import prose
from ..markup.tags import Content, field, tag

GOALS = {
    "predict": "Predict",
    "pattern": "Pattern",
    "win": "Win in N",
    "mate": "Mate in N",
    "fault": "Find the fault",
    "survive": "Survive",
}
_CHOICES = {
    "out": "the army that comes out",
    "in": "the army that went in",
    "syndrome": "the syndrome",
    "readouts": "the flipped readouts",
    "detectors": "certain detectors",
    "weight": "a heavy error",
    "logical": "a logical flip",
    "any": "any two wires",
    "adjacent": "neighbours only",
}


def controls(fields: Iterable[Field], values: Mapping[str, str]) -> list[Markup]:
    return [_control(each, values.get(each.name, "")) for each in fields]


def _control(spec: Field, value: str) -> Markup:
    if spec.shape == "switch":
        box = tag("input", type="checkbox", name=spec.name, value="true", checked=bool(value))
        return tag("label.switch.whole", box, spec.label)
    if spec.shape == "choice":
        options = (tag("option", _CHOICES[c], value=c, selected=c == value) for c in spec.choices)
        return tag("label.field", tag("span", spec.label), tag("select", options, name=spec.name))
    if spec.shape in ("prose", "paragraphs"):
        area = tag("textarea", value, name=spec.name, rows=3, placeholder=spec.example)
        return tag("label.field.whole", tag("span", spec.label), area)
    box = field(spec.label, spec.name, value, spec.example)
    return tag("div.whole" if spec.shape == "texts" or spec.name == "title" else "div", box)


def findings(exercise: Exercise, verdict: Verdict) -> str:
    assert verdict.solutions
    length, number, example = verdict.solutions
    found = counted(number, "right answer")
    if not exercise.goal.guessed:
        unit = "right first move" if exercise.goal.kind == "mate" else "way"
        found = f"It takes {counted(length, 'move')}, with {counted(number, unit)}"
    estimate = f"Estimated difficulty {verdict.difficulty} of {len(LEVELS)}."
    return f"Sound. {found}, such as {', '.join(example)}. {estimate}"


def as_read(exercise: Exercise) -> Content:
    """The words as a student will see them."""
    return [
        tag("div.prompt", prose(exercise.prompt or exercise.goal.task())),
        (tag("div.note", tag("b", "Hint: "), prose(hint)) for hint in exercise.hints),
        tag("div.note.good", prose(exercise.explanation)) if exercise.explanation else None,
    ]
