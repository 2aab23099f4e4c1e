"""The goal of adding or reordering gates so that no single fault does a stated harm."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError, listed
from ..engine.faults import Fault, fault_at, gate_sites
from ..engine.notation import Cell, Placement, column_name, read_placement
from ..engine.sweep import Sweep
from ..game.placing import placements
from ..search.budget import Budget
from .exercise import Attempt, Exercise, Goal, Solutions
from .hazard import Hazard
from .job import Job

_EXCHANGE = re.compile(r"(?i)\s*exchange\b(.*)")


class Failure(NamedTuple):
    words: str
    fault: Fault | None = None  # the one that breaks the circuit, if it does its job


@dataclass(frozen=True)
class Survive(Goal):
    hazard: Hazard
    job: Job
    reorder: tuple[int, ...] = ()  # the columns that may be exchanged
    through: tuple[int, ...] = ()  # wires of which each added gate has to touch one

    kind = "survive"
    efforts = (8, 13, 20, 33)

    def task(self) -> str:
        return f"Change the circuit so that it does its job, and no single fault {self.hazard}."

    def strings(self) -> tuple[tuple[str, str], ...]:
        code = self.hazard.code
        return tuple((operator, operator) for operator in code.stabilizers + code.logicals)

    def particulars(self) -> object:
        return str(self.hazard), self.reorder, len(self.through), self.job.prepares

    def play(self, attempt: Attempt, move: str) -> Attempt:
        """A gate, or `exchange b d` for two columns."""
        if match := _EXCHANGE.fullmatch(move):
            return _exchanged(attempt, *self._columns(match[1].replace(",", " ").split()))
        placed = read_placement(move)
        if not self._touches(placed):
            raise IllegalMoveError(f"Each new gate has to touch wire {listed(self.through, 'or')}.")
        return attempt.play(placed)

    def _columns(self, names: list[str]) -> list[int]:
        allowed = {column_name(column): column for column in self.reorder}
        chosen = sorted({allowed.get(name.lower(), -1) for name in names})
        if not allowed:
            raise IllegalMoveError("No columns can be exchanged here.")
        if len(names) != 2 or len(chosen) != 2 or -1 in chosen:
            raise IllegalMoveError(f"Exchange two of the columns {listed(allowed)}.")
        return chosen

    def _touches(self, placed: Placement) -> bool:
        return not self.through or any(wire in self.through for wire in placed.wires)

    def failure(self, circuit: Circuit) -> Failure | None:
        """Why the circuit is no answer, or None if it is one."""
        if shortfall := self.job.shortfall(circuit):
            return Failure(f"The circuit doesn’t do its job. {shortfall}")
        breaking = [
            (fault_at(site, name), effect)
            for site, effects in Sweep(circuit, gate_sites(circuit), ends=True).by_site()
            for name, effect in zip(site.faults, effects, strict=True)
            if self.hazard.is_done_by(effect)
        ]
        if not breaking:
            return None
        fault, effect = min(breaking, key=lambda b: (len(b[0].cells), "Y" in str(b[0])))
        return Failure(f"The fault {fault} {self.hazard.judge(effect).words}.", fault)

    def options(self, attempt: Attempt) -> Iterator[Placement]:
        return filter(self._touches, placements(attempt.circuit, attempt.hand, attempt.rules))

    def search(self, exercise: Exercise, budget: Budget) -> Solutions | None:
        level = [Attempt.at(exercise)]
        seen = {frozenset(exercise.terrain.gates)}
        while True:
            answers = []
            for attempt in level:
                budget.spend(1)
                answers += [] if self.failure(attempt.circuit) else [attempt]
            if answers or not level:
                break
            level = [later for attempt in level for later in self._further(attempt, seen, budget)]
        return Solutions(len(answers[0].moves), len(answers), answers[0].moves) if answers else None

    def _further(
        self, attempt: Attempt, seen: set[frozenset[Placement]], budget: Budget
    ) -> Iterator[Attempt]:
        """One move on. Exchanges come first, since a gate can be put where it would end up."""
        gates = frozenset(attempt.circuit.gates)
        for columns in () if attempt.placed else combinations(self.reorder, 2):
            later = _exchanged(attempt, *columns)
            if (key := frozenset(later.circuit.gates)) not in seen:
                seen.add(key)
                yield later
        for placed in self.options(attempt):
            if (key := gates | {placed}) not in seen:
                seen.add(key)
                yield attempt.play(placed)
        budget.spend(0)


def _exchanged(attempt: Attempt, first: int, second: int) -> Attempt:
    def moved(column: int) -> int:
        return {first: second, second: first}.get(column, column)

    old = attempt.circuit
    blocked = frozenset(Cell(moved(column), wire) for column, wire in old.blocked)
    gates = (placed._replace(column=moved(placed.column)) for placed in old.gates)
    return replace(
        attempt,
        circuit=replace(old, gates=(), blocked=blocked).place(*gates),
        moves=(*attempt.moves, f"exchange {column_name(first)} {column_name(second)}"),
    )
