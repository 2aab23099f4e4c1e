"""What the boards of all exercises share: hints, tries, the answer on request, and stars."""

from collections.abc import Sequence

from markupsafe import Markup

from ..engine.errors import QwarsError
from ..exercises.exercise import Exercise, Solutions
from ..exercises.practice import stars
from ..exercises.step_content import exercise_content
from ..markup.prose import prose
from ..markup.tags import Content, button, lesson_step, tag
from ..search.budget import Budget, OutOfTimeError
from .class_tries import report_try
from .learner import Learner
from .panel import Event
from .step import Step, step_prefix
from .table import Table

SEARCH_SECONDS = 4


class Setting:
    """What surrounds an exercise. This one makes it a step of a lesson."""

    style = "inline"
    step_name: str | None = None  # the prompt or path under which its answer is kept

    def __init__(self, label: str = "", step_name: str | None = None) -> None:
        self._label, self.step_name = label, step_name

    def frame(self, exercise: Exercise, body: Markup, *, solved: bool, revealed: bool) -> Markup:
        prompt = exercise.prompt or exercise.goal.task()
        return lesson_step(self._label, prompt, body, done=solved and not revealed)

    def finished(self, earned: int) -> None:
        """Called with the stars for each solution, and with 0 when the answer is revealed."""

    def filed_under(self) -> tuple[Learner, str] | None:
        """Whose work this is, and the key by which a class would have assigned it."""
        return (Step._reader.learner, step_prefix(self.step_name)) if self.step_name else None

    def ending(self, table: "ExerciseTable") -> Content:
        """What follows a solution."""
        return None


class ExerciseTable(Table, Step):
    """Subclasses call `_begin`, then `_missed` and `_succeeded` as answers come in."""

    _committing = ()  # `_missed` reports wrong tries instead, with their board.

    def _begin(self, exercise: Exercise, setting: Setting) -> None:
        self._exercise, self._setting, self._name = exercise, setting, setting.step_name
        self._hints_seen: set[str] = set()
        self._misses = 0
        self._revealed = self._showing_answer = False
        self._refresh()

    def _content(self) -> object:
        return exercise_content(self._exercise)

    @property
    def _met(self) -> bool:
        """Whether the answer on the board is right."""
        raise NotImplementedError

    @property
    def _done(self) -> bool:
        return self._met and not self._showing_answer

    @property
    def _solved(self) -> bool:
        """Whether the answer on the board is right, and has been seen to be."""
        raise NotImplementedError

    @property
    def _spent(self) -> int:
        """What counts against par."""
        raise NotImplementedError

    @property
    def _started(self) -> bool:
        raise NotImplementedError

    def _clear(self) -> None:
        """Go back to the start, without redrawing."""
        raise NotImplementedError

    def _show_answer(self, moves: tuple[str, ...]) -> None:
        raise NotImplementedError

    def _body(self) -> Markup:
        raise NotImplementedError

    def _hints(self) -> Sequence[str]:
        return self._exercise.hints

    def _solutions(self) -> Solutions:
        try:
            found = self._exercise.goal.search(self._exercise, Budget(SEARCH_SECONDS))
        except OutOfTimeError:
            raise QwarsError("The search for an answer was cut short: it is too large.") from None
        if found is None:
            raise QwarsError("This exercise has no answer. Please tell its author.")
        return found

    @property
    def _within_par(self) -> bool:
        return self._spent <= (self._exercise.par or self._spent)

    @property
    def _unaided(self) -> bool:
        return not (self._hints_seen or self._misses)

    @property
    def _stars(self) -> int:
        if self._showing_answer:
            return 0
        return stars(within_par=self._within_par, unaided=self._unaided, revealed=self._revealed)

    def _missed(self) -> None:
        self._misses += 1
        self._report_try()

    def _report_try(self) -> None:
        if self._name and not self._settled:
            return  # An earlier answer is being brought back.
        if not (filed := self._setting.filed_under()) or not (answer := self._answer()):
            return
        exercise, replies = self._exercise, []
        if exercise.goal.kind == "mate":
            added = (p for p in self._scene().circuit.gates if p not in exercise.terrain.gates)
            replies = [str(placed) for placed in added if str(placed) not in answer]
        report_try(*filed, answer, exercise, replies)

    def _do_evolve(self, event: Event) -> None:
        """Marching through a circuit that falls short costs no star, but counts for a class."""
        super()._do_evolve(event)
        if self._exercise.goal.kind in ("pattern", "survive") and not self._met:
            self._report_try()

    def _succeeded(self) -> None:
        self._setting.finished(self._stars)

    def _do_hint(self, _event: Event) -> None:
        self._hints_seen.update(
            [hint for hint in self._hints() if hint not in self._hints_seen][:1]
        )
        self._refresh()

    def _do_restart(self, _event: Event) -> None:
        self._showing_answer = False
        self._clear()
        self._refresh()

    def _do_reveal(self, _event: Event) -> None:
        if not self._exercise.reveal:
            raise QwarsError("This exercise’s answer can’t be revealed.")
        moves = self._solutions().example
        self._clear()
        self._revealed = self._showing_answer = True
        self._setting.finished(0)
        if self._name and self._item not in (learner := self._reader.learner).answers:
            learner.keep_answer(self._item, [], done=False)  # It has been begun, at least.
        self._show_answer(moves)

    def _success(self, words: str, cheer: str = "Solved!") -> Markup:
        lead = "Revealed." if self._showing_answer else cheer
        return self._status(f"{lead} {words}", "good")

    def _notes(self, *buttons: Content) -> Markup:
        exercise, solved = self._exercise, self._solved
        explanation = (
            tag("div.note.good", prose(exercise.explanation)) if exercise.explanation else None
        )
        if solved:
            retry = button("Retry", "restart")
            body: Content = [self._setting.ending(self), explanation, tag("div.row", retry)]
        else:
            hints = self._hints()
            shown = [hint for hint in hints if hint in self._hints_seen]
            actions = tag(
                "div.row",
                button("Hint", "hint", disabled=len(shown) == len(hints)) if hints else None,
                button("Start again", "restart") if self._started else None,
                button("Reveal", "reveal") if exercise.reveal else None,
            )
            given = (tag("div.note", tag("b", "Hint: "), prose(hint)) for hint in shown)
            body = [tag("div.row", buttons), actions, given]
        if not exercise.reveal and (answer := self._answer()):
            handed = answer[:1] if exercise.goal.kind == "mate" else answer
            body = [
                body,
                tag("p.note", "Your answer, to hand in: ", tag("code", ", ".join(handed))),
            ]
        return tag("div.notes", body, aria_live="polite")

    def _render(self) -> Markup:
        return self._setting.frame(
            self._exercise, self._body(), solved=self._solved, revealed=self._showing_answer
        )
