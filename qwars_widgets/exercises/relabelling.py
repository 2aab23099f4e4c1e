"""Carrying a whole exercise, and its solutions, through a symmetry.

Each symmetry pairs the legal moves of an exercise with those of its image, one to one, and the
goal holds after some moves just when the image's goal holds after their images. So the two have
the same shortest length and as many solutions. `variation.py` says which symmetries apply.
"""

from dataclasses import replace
from typing import NamedTuple

from ..engine.annotations import FLIP, Annotations, Parity, Site
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.faults import Fault, read_fault
from ..engine.gates import GATES, Gate
from ..engine.notation import Cell, Placement, on_cells, read_placement
from ..engine.pauli import PauliSum, Term
from ..game.hand import Hand
from ..search.budget import Budget
from .duel import Duel, Mate
from .exercise import Exercise, Goal
from .find_fault import FindFault
from .hazard import Hazard
from .pattern import Pattern
from .prediction import Prediction
from .survive import Survive
from .symmetry import DUALS, EXCHANGED, INVERSES, gates_in_play


class Symmetry(NamedTuple):
    wires: tuple[int, ...]  # the new number of each wire
    dual: bool = False  # an H at both ends of every wire, which exchanges X and Z
    back: bool = False  # run from the targets to the armies
    checks: tuple[int, ...] = ()  # the order in which stabilizers or detectors are asked about


class Relabelling:
    def __init__(self, source: Exercise, symmetry: Symmetry) -> None:
        self._source, self._symmetry, goal = source, symmetry, source.goal
        # S and SDG differ only by signs, and those matter only in a target or within a sum.
        self._inverts = symmetry.back and (
            any(gate.splits for gate in gates_in_play(source))
            or (isinstance(goal, Pattern) and any(target.signed for target in goal.targets))
        )

    def exercise(self) -> Exercise:
        source = self._source
        return replace(
            source, terrain=self._terrain(), goal=self._goal(), hand=self._hand(source.hand)
        )

    def answer(self, example: tuple[str, ...]) -> tuple[str, ...]:
        """A solution of the source, as one of its image."""
        goal = self._source.goal
        if isinstance(goal, Prediction):
            image = self.exercise()
            solutions = image.goal.search(image, Budget())
            assert solutions
            return solutions.example
        if isinstance(goal, FindFault):
            return (str(self._fault(read_fault(example[0], self._source.terrain))),)
        if isinstance(goal, Pattern):
            gates = (self._placement(read_placement(move)) for move in example)
            return tuple(map(str, sorted(gates, key=lambda placed: placed[1:])))
        return tuple(
            move
            if move.startswith(("pass", "exchange"))
            else self._placement(read_placement(move)).text(game=isinstance(goal, Duel))
            for move in example
        )

    def _cell(self, cell: Cell) -> Cell:
        last = self._source.terrain.columns - 1
        column = last - cell.column if self._symmetry.back else cell.column
        return Cell(column, self._symmetry.wires[cell.wire])

    def _readout(self, cell: Cell) -> Cell:
        """A product's readout goes by its top cell, which may now be another one."""
        return min(map(self._cell, self._source.terrain.occupied[cell].cells))

    def _letters(self, letters: str) -> str:
        return letters.translate(EXCHANGED) if self._symmetry.dual else letters

    def _string(self, letters: str) -> str:
        moved = sorted(zip(self._symmetry.wires, self._letters(letters), strict=True))
        return "".join(letter for _, letter in moved)

    def _gate(self, gate: Gate) -> Gate:
        name = DUALS[gate.name] if self._symmetry.dual else gate.name
        return GATES.get(INVERSES.get(name, name) if self._inverts else name, gate)

    def _placement(self, placed: Placement) -> Placement:
        cells = placed.cells[:: -1 if self._symmetry.dual else 1]
        return on_cells(self._gate(placed.gate), *map(self._cell, cells))

    def _hand(self, hand: Hand) -> Hand:
        counts = {self._gate(gate): count for gate, count in hand.counts if count != 0}
        return Hand(tuple((gate, counts[gate]) for gate in GATES.values() if gate in counts))

    def _paulis(self, paulis: tuple[tuple[Cell, str], ...]) -> tuple[tuple[Cell, str], ...]:
        return tuple(sorted((self._cell(at), self._letters(letter)) for at, letter in paulis))

    def _fault(self, fault: Fault) -> Fault:
        return Fault(self._paulis(fault.paulis), tuple(sorted(map(self._readout, fault.flips))))

    def _parity(self, parity: Parity) -> Parity:
        readouts = tuple(sorted(map(self._readout, parity.readouts)))
        return Parity(readouts, self._paulis(parity.paulis))

    def _site(self, site: Site) -> Site:
        if site.faults == (FLIP,):
            return site._replace(points=tuple(map(self._readout, site.points)))
        faults = tuple(sorted(map(self._letters, site.faults)))
        return Site(tuple(map(self._cell, site.points)), faults)

    def _terrain(self) -> Circuit:
        old, goal = self._source.terrain, self._source.goal
        notes, ask = old.notes, goal.ask if isinstance(goal, Prediction) else ""
        asked = self._symmetry.checks if ask == "detectors" else range(len(notes.detectors))
        conditions = (
            (self._cell(at), test._replace(readouts=tuple(map(self._readout, test.readouts))))
            for at, test in notes.conditions
        )
        notes = Annotations(
            # In a file's own order, the readouts would have the same answer in every image.
            () if ask == "readouts" else tuple(map(self._readout, notes.order)),
            tuple(self._parity(notes.detectors[index]) for index in asked),
            tuple(map(self._parity, notes.observables)),
            tuple(sorted(conditions)),
            tuple(map(self._site, notes.noise)),
            frozenset(self._symmetry.wires[wire] for wire in notes.hidden),
        )
        gates = tuple(sorted(map(self._placement, old.gates), key=lambda placed: placed[1:]))
        return replace(
            old, gates=gates, blocked=frozenset(map(self._cell, old.blocked)), notes=notes
        )

    def _goal(self) -> Goal:
        goal = self._source.goal
        if isinstance(goal, Pattern):
            return self._pattern(goal)
        if isinstance(goal, Prediction):
            checks = self._symmetry.checks if goal.stabilizers else ()
            return replace(
                goal,
                army=self._army(goal.army, goal.army.terms[0].coefficient),
                stabilizers=tuple(self._string(goal.stabilizers[index]) for index in checks),
                fault=goal.fault and self._fault(goal.fault),
            )
        if isinstance(goal, Duel):
            goal = replace(
                goal, armies=(self._string(goal.armies[0]), self._string(goal.armies[1]))
            )
            return replace(goal, hand=self._hand(goal.hand)) if isinstance(goal, Mate) else goal
        if isinstance(goal, FindFault):
            return FindFault(self._hazard(goal.hazard))
        assert isinstance(goal, Survive)
        hazard = self._hazard(goal.hazard)
        measures = tuple((self._readout(at), self._string(p)) for at, p in goal.job.measures)
        return replace(
            goal,
            hazard=hazard,
            job=replace(goal.job, code=hazard.code, measures=measures),
            through=tuple(sorted(self._symmetry.wires[wire] for wire in goal.through)),
        )

    def _army(self, army: PauliSum, sign: float) -> PauliSum:
        term = Term(sign if army.signed else 1.0, self._string(army.terms[0].pauli))
        return PauliSum((term,), signed=army.signed)

    def _pattern(self, goal: Pattern) -> Pattern:
        pairs = []
        for army, target in zip(goal.armies, goal.targets, strict=True):
            (first, start), (last, end) = army.terms[0], target.terms[0]
            # H Y H is −Y. Only the product of the two signs matters, so the target takes it all.
            if self._symmetry.dual and (start + end).count("Y") % 2:
                last = -last
            ends = (target, army) if self._symmetry.back else (army, target)
            pairs.append((self._army(ends[0], first), self._army(ends[1], last)))
        # In one order, so that the same armies listed differently don't pass for another image.
        pairs.sort(key=lambda pair: [(a.terms[0].pauli.replace("I", "_"), str(a)) for a in pair])
        return Pattern(tuple(army for army, _ in pairs), tuple(target for _, target in pairs))

    def _hazard(self, hazard: Hazard) -> Hazard:
        code = hazard.code
        operators = (tuple(map(self._string, each)) for each in (code.stabilizers, code.logicals))
        return replace(hazard, code=Code(code.wires, *operators))
