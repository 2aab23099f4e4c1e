"""Survive: repairing a circuit, and seeing the fault that still breaks it."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from ..drawing.scene import Scene
from ..engine.errors import listed
from ..engine.notation import column_name
from ..engine.pauli import sparse
from ..engine.propagation import Trail
from ..exercises.exercise import Attempt, Exercise
from ..exercises.scenes import fault_scene
from ..exercises.survive import Failure, Survive
from ..markup.tags import Content, button, tag
from .exercise_table import Setting
from .fault_words import code_facts
from .panel import Event
from .placing_bench import PlacingBench
from .table import Options


class SurviveBench(PlacingBench):
    def __init__(
        self, exercise: Exercise, setting: Setting, options: Options | None = None
    ) -> None:
        assert isinstance(exercise.goal, Survive)
        self._goal = exercise.goal
        self._failures: dict[Attempt, Failure | None] = {}
        self._column: int | None = None  # the first of two to exchange
        super().__init__(exercise, setting, options)
        self._settle(played=False)

    def _failure_of(self, attempt: Attempt) -> Failure | None:
        if attempt not in self._failures:
            self._failures[attempt] = self._goal.failure(attempt.circuit)
        return self._failures[attempt]

    @property
    def _met(self) -> bool:
        return not self._failure_of(self._history.now)

    @property
    def _out_of_moves(self) -> bool:
        return not (self._goal.reorder or any(self._goal.options(self._history.now)))

    @property
    def _rest(self) -> int:
        failure = self._failure_of(self._history.now)
        return failure.fault.cells[0].column + 1 if failure and failure.fault else 0

    def _scene_of(self, attempt: Attempt) -> Scene:
        failure = self._failure_of(attempt)
        scene = fault_scene(attempt.circuit, failure.fault if failure else None)
        last = attempt.placed[-1] if attempt.placed else None
        return replace(scene, last=last if last in attempt.circuit.gates else None)

    def _after(self, move: str) -> Attempt:
        return self._goal.play(self._history.now, move)

    def _preview(self, move: str) -> tuple[Trail, ...]:
        return self._scene().trails

    def _entries(self) -> Iterator[Markup]:
        return (tag("li", move) for move in self._history.now.moves)

    def _example(self) -> str:
        return super()._example() or "exchange x y" * bool(self._goal.reorder)

    def _do_column(self, event: Event) -> None:
        first, column = self._column, int(event["value"])
        self._column = column if first is None else None
        if first in (None, column):
            self._refresh()
        else:
            self._play(f"exchange {column_name(first or 0)} {column_name(column)}")

    def _menu(self, title: str = "Gates") -> Markup:
        columns = [
            button(
                column_name(column),
                "column",
                "step",
                value=column,
                aria_label=f"Column {column_name(column)}",
                aria_pressed=str(column == self._column).lower(),
            )
            for column in self._goal.reorder
        ]
        exchange = tag(
            "div", tag("p.help", "Pick two columns to exchange:"), tag("div.row", columns)
        )
        return tag("div.menu.stack", super()._menu(title), exchange if columns else None)

    def _chips(self) -> list[str]:
        through = self._goal.through
        return [f"New gates touch wire {listed(through, 'or')}"] if through else super()._chips()

    def _reference(self) -> Content:
        job = self._goal.job
        measures = listed(f"{sparse(operator)} at {cell}" for cell, operator in job.measures)
        duty = (
            "prepare the state"
            if job.prepares
            else f"measure {measures}"
            if job.measures
            else "keep the data"
        )
        return code_facts(self._history.now.circuit, job.code, [("Job", duty)])

    def _verdict(self) -> Markup:
        failure = self._failure_of(self._history.now)
        if not failure:
            return self._success(f"It does its job, and no single fault {self._goal.hazard}.")
        if self._anchor:
            return self._status(self._placing_words())
        if self._out_of_moves or (self._started and self._goal.reorder and not self._gate):
            return self._status(f"Not yet. {failure.words}", "bad")
        return self._status(f"{failure.words} {self._placing_words()}".strip())
