"""Faults on the lattice of a circuit that can't be changed."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine.annotations import START
from ..engine.faults import Fault, combined, read_fault
from ..engine.notation import Cell
from .case import Case
from .investigation import Exploration


class LatticeStudy(Exploration):
    """The faults make up one error, so there may be any number, and a repeated one cancels."""

    def after(self, move: str) -> Case:
        study = self.study
        faults = [] if move == "clear" else [*study.errors, read_fault(move, study.circuit)]
        error = combined(faults)
        return Case(replace(study, errors=(error,) if error.cells else ()), move, self.now)

    def tool_move(self, tool: str, cell: Cell) -> str:
        return f"{tool}{cell.wire}" if cell.column == START else f"{tool}@{cell}"

    def put_faults(self, faults: Sequence[Fault], said: str) -> None:
        super().put_faults([combined(faults)], said)

    def restore(self, answer: list[str]) -> None:
        errors = tuple(read_fault(text, self.study.circuit) for text in answer)
        self.add(Case(replace(self.study, errors=errors[:1]), like=self.now))
