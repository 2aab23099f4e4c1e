"""What `qwars trace` and `qwars faults` print."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...content.any_circuit import load_study
from ...engine.circuit import Circuit
from ...engine.codes import Code, read_operators
from ...engine.errors import QwarsError, blaming, counted, listed
from ...engine.faults import Fault, fault_sites, read_fault
from ...engine.pauli import PauliSum, read_pauli
from ...engine.propagation import no_error, propagate
from ...engine.sweep import Effect, Sweep, random_outcomes

# For each kind of outcome, its letter and its name.
_OUTCOMES = {
    "flips": ("M", "readouts flipped"),
    "detectors": ("D", "detectors fired"),
    "observables": ("L", "observables flipped"),
}
_RANDOM = "A ? marks what is random without faults, or depends on a T. Its flip may show nothing."


class StudiedCircuit(NamedTuple):
    """A file's circuit, and the code that errors are judged against."""

    name: str
    circuit: Circuit
    code: Code

    @classmethod
    def load(cls, path: Path, stabilizers: str | None, logicals: str | None) -> "StudiedCircuit":
        """Operators that are typed replace those of the file."""
        study = load_study(path)
        wires = study.circuit.wires
        with blaming(f"{path}: --stabilizers"):
            checks = (
                study.stabilizers if stabilizers is None else read_operators(stabilizers, wires)
            )
        with blaming(f"{path}: --logicals"):
            watched = study.logicals if logicals is None else read_operators(logicals, wires)
        with blaming(str(path)):
            return cls(str(path), study.circuit, Code(wires, checks, watched))

    @property
    def has_code(self) -> bool:
        return bool(self.code.stabilizers or self.code.logicals)

    def standing(self, error: str | None) -> dict[str, Any]:
        """How an error stands with the code. All is null unless one Pauli string arrives."""
        if not self.has_code:
            return {}
        keys = "syndrome", "weight", "weight_exact", "logicals"
        if error is None:
            return dict.fromkeys(keys)
        values = self.code.syndrome(error), *self.code.weight(error), self.code.flipped(error)
        return dict(zip(keys, values, strict=True))


def print_lines(lines: Iterable[str]) -> None:
    """Stops quietly when the reader does, as `head` will."""
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        closed = error.errno in (errno.EPIPE, errno.EINVAL)
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not closed:
            raise QwarsError(f"The output can't be written: {error.strerror}.") from None


def trace_lines(subject: StudiedCircuit, error: str, *, backward: bool, as_json: bool) -> list[str]:
    circuit = subject.circuit
    with blaming(f"{subject.name}: --error"):
        fault = read_fault(error, circuit) if "@" in error else None
        start = no_error(circuit) if fault else PauliSum((read_pauli(error, circuit.wires),))
        end = propagate(circuit, start, backward=backward, fault=fault)
    standing = subject.standing(None if end.stopped else end.pauli)
    if as_json:
        found = {
            "pauli": end.pauli and str(end),
            "terms": end.terms,
            **{kind: getattr(end, kind) for kind in _OUTCOMES},
            "stopped": end.stopped,
        }
        return [json.dumps(found | standing)]
    where = "Where it stops" if end.stopped else f"At the {'left' if backward else 'right'} edge"
    lines = [f"{where}: {end}", *([end.stopped] if end.stopped else [])]
    names = _Names(random_outcomes(circuit))
    for kind in () if backward else _kinds_in(circuit):
        # Detectors and observables have no value until all their readouts are in.
        if kind == "flips" or not end.stopped:
            label = _OUTCOMES[kind][1].capitalize() + (" before it stops" if end.stopped else "")
            lines.append(f"{label}: {' '.join(names.of(kind, getattr(end, kind))) or 'none'}")
    lines += [f"{label.capitalize()}: {value}" for label, value in _phrases(subject, standing)]
    return [*lines, _RANDOM] if names.marked else lines


def fault_lines(subject: StudiedCircuit, *, as_json: bool) -> Iterator[str]:
    circuit = subject.circuit
    bare = not (circuit.notes.detectors or circuit.notes.observables)
    sweep = Sweep(circuit, fault_sites(circuit), ends=bare or subject.has_code, flips=bare)
    with blaming(subject.name):
        faults = iter(sweep)
    if as_json:
        return _as_json(subject, faults, bare)
    return _as_table(subject, faults, bare, _Names(sweep.random))


def _as_json(
    subject: StudiedCircuit, faults: Iterable[tuple[Fault, Effect]], bare: bool
) -> Iterator[str]:
    line = "["
    for count, (fault, (detectors, observables, flips, pauli)) in enumerate(faults):
        yield f"{line}," if count else line
        found = {"fault": str(fault), "detectors": detectors, "observables": observables}
        ends = {"flips": flips, "pauli": pauli} if bare else {}
        line = json.dumps(found | ends | subject.standing(pauli))
    yield from (line, "]")


def _as_table(
    subject: StudiedCircuit, faults: Iterable[tuple[Fault, Effect]], bare: bool, names: "_Names"
) -> Iterator[str]:
    circuit = subject.circuit
    kinds = [kind for kind in _kinds_in(circuit) if bare or kind != "flips"]
    shown = ["the error at the right edge"] if bare else []
    shown += [f"{_OUTCOMES[kind][1]} ({_OUTCOMES[kind][0]})" for kind in kinds]
    source = "the file's noise" if circuit.notes.noise else "the gates, preparations and readouts"
    yield f"Each fault of {source}, with {listed(shown)}:"
    count = unseen = 0
    for fault, effect in faults:
        count += 1
        unseen += bool(effect.observables and not effect.detectors)
        outcomes = [name for kind in kinds for name in names.of(kind, getattr(effect, kind))]
        parts = [" ".join([effect.pauli, *outcomes] if bare else outcomes) or "nothing"]
        parts += map(" ".join, _phrases(subject, subject.standing(effect.pauli)))
        yield f"  {fault!s:15} {'; '.join(parts)}"
    yield f"{counted(count, 'single fault')}."
    if circuit.notes.observables:
        yield f"Those that flip an observable and fire no detector: {unseen:,}."
    if names.marked:
        yield _RANDOM


class _Names:
    """Outcomes as D3 or M0, with a mark on those that are random."""

    def __init__(self, random: Effect) -> None:
        self._random = {kind: set(getattr(random, kind)) for kind in _OUTCOMES}
        self.marked = False

    def of(self, kind: str, indices: tuple[int, ...]) -> list[str]:
        letter, random = _OUTCOMES[kind][0], self._random[kind]
        self.marked |= not random.isdisjoint(indices)
        return [f"{letter}{n}?" if n in random else f"{letter}{n}" for n in indices]


def _kinds_in(circuit: Circuit) -> list[str]:
    present = circuit.readouts, circuit.notes.detectors, circuit.notes.observables
    return [kind for kind, there in zip(_OUTCOMES, present, strict=True) if there]


def _phrases(subject: StudiedCircuit, standing: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if standing.get("weight") is None:
        return
    if subject.code.stabilizers:
        yield "syndrome", standing["syndrome"]
        bound = "" if standing["weight_exact"] else "at most "
        yield "weight up to stabilizers", f"{bound}{standing['weight']}"
    if logicals := subject.code.logicals:
        yield "logicals flipped", " ".join(logicals[n] for n in standing["logicals"]) or "none"
