"""One puzzle of the app."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from ..engine.errors import counted
from ..exercises.duel import Duel
from ..exercises.exercise import Exercise
from ..markup.prose import prose
from ..markup.tags import Content, copy_link, tag
from .exercise_table import ExerciseTable, Setting
from .learner import Learner


class Link(NamedTuple):
    label: str
    href: str


def star_row(earned: int | None) -> Markup:
    """Three stars, of which those earned are filled."""
    filled = earned or 0
    stars = tag("span.earned", "★" * filled), "☆" * (3 - filled)
    return tag("span.stars", stars, role="img", aria_label=f"{filled} of 3 stars")


def par_words(exercise: Exercise) -> str:
    if exercise.goal.guessed:
        return f"Par: {exercise.par} {'try' if exercise.par == 1 else 'tries'}"
    return f"Par: {counted(exercise.par, 'move')}"


@dataclass
class PuzzleSetting(Setting):
    learner: Learner
    item: str
    href: str
    back: Link
    onward: Link
    place: str  # such as "3 of 12"
    first_result_counts: bool = False

    style = ""

    def finished(self, earned: int) -> None:
        if not self.first_result_counts or self.learner.stars(self.item) is None:
            self.learner.record(self.item, earned)

    def filed_under(self) -> tuple[Learner, str]:
        return self.learner, self.item

    def frame(self, exercise: Exercise, body: Markup, *, solved: bool, revealed: bool) -> Markup:
        goal = exercise.goal
        facts = tag(
            "div.facts",
            tag("a", f"‹ {self.back.label}", href=self.back.href),
            tag("span", self.place),
            tag("span", goal.name) if goal.name != exercise.title else None,
            tag("span", par_words(exercise)) if exercise.par else None,
            star_row(self.learner.stars(self.item)),
            copy_link(self.href),
            tag("a", "Skip ›", href=self.onward.href, hidden=solved),
        )
        stated = not exercise.prompt or isinstance(goal, Duel)
        task = tag(
            "div.task", prose(exercise.prompt), " ", tag("b", goal.task()) if stated else None
        )
        heading = tag("header.heading.tight", facts, tag("h1", exercise.title), task)
        return tag("div.puzzle", self.learner.warning(), heading, body)

    def ending(self, table: ExerciseTable) -> Content:
        if table._revealed:
            reason = "The answer was revealed." if table._stars else "Retry it yourself for a star."
        else:
            faults = ["Over par."] * (not table._within_par)
            faults += ["With a hint."] * bool(table._hints_seen)
            faults += ["After a wrong try."] * bool(table._misses)
            reason = " ".join(faults) or "At par, with no help."
        return tag(
            "div.ending",
            tag("div", star_row(table._stars), tag("small", reason)),
            tag("a.button.primary", self.onward.label, href=self.onward.href),
        )
