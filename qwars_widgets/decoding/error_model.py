"""A circuit's error model: what its faults do to detectors and observables, and how often."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from math import prod, sqrt
from typing import NamedTuple

from ..engine.annotations import FLIP, Site, every_pauli
from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, listed
from ..engine.faults import Fault, fault_at, fault_sites
from ..engine.sweep import Sweep


class Symptom(NamedTuple):
    """The detectors that an error fires, and the observables that it flips."""

    detectors: tuple[int, ...] = ()
    observables: tuple[int, ...] = ()


# A single fault, as its site and its name there. There are too many to make each a `Fault`.
Source = tuple[Site, str]


class Mechanism(NamedTuple):
    """All the single faults with one symptom. `chance` is None if the circuit states none."""

    detectors: tuple[int, ...]
    observables: tuple[int, ...]
    chance: float | None
    sources: tuple[Source, ...]

    @property
    def faults(self) -> tuple[Fault, ...]:
        return faults_of(self.sources)


class ErrorModel:
    """The faults are those of the circuit's noise or, where it has none, those of its gates."""

    def __init__(self, circuit: Circuit) -> None:
        for cell, condition in circuit.notes.conditions:
            if condition.values:
                raise QwarsError(
                    f"The condition on {cell} is not a parity of readouts, so the effects of "
                    "faults don't add up, and the circuit has no error model."
                )
        self.circuit, noise = circuit, circuit.notes.noise
        self.has_chances = bool(noise) and all(site.probabilities for site in noise)
        sweep = Sweep(circuit, fault_sites(circuit))
        # Each site, with the detectors and observables of each of its faults.
        self.rows = [(site, [e[:2] for e in effects]) for site, effects in sweep.by_site()]
        self._random = sweep.random

    @cached_property
    def mechanisms(self) -> list[Mechanism]:
        """Independent errors, as in Stim's detector error model."""
        chances: dict[Symptom, float] = defaultdict(float)
        sources: dict[Symptom, list[Source]] = defaultdict(list)
        for site, symptom, names, chance in self.errors():
            chances[symptom] = either(chances[symptom], chance)
            sources[symptom] += [(site, name) for name in names]
        return [
            Mechanism(*symptom, chances[symptom] if self.has_chances else None, tuple(behind))
            for symptom, behind in sources.items()
        ]

    def errors(self) -> Iterator[tuple[Site, Symptom, list[str], float]]:
        """Each symptom that each site can cause, with the names of those faults and its chance."""
        for site, symptoms in self.rows:
            stated = site.chances if self.has_chances else (0.0,) * len(site.faults)
            independent = _independent(site.faults, stated)
            found: dict[tuple[tuple[int, ...], ...], tuple[list[str], float]] = {}
            for name, symptom, p in zip(site.faults, symptoms, independent or stated, strict=True):
                names, before = found.get(symptom, ([], 0.0))
                found[symptom] = [*names, name], either(before, p) if independent else before + p
            for shown, (names, chance) in found.items():
                if any(shown):
                    yield site, Symptom(*shown), names, chance

    @property
    def randomness(self) -> str:
        """A sentence on the detectors and observables that are random without faults, if any."""
        names = [f"D{n}" for n in self._random.detectors]
        names += [f"L{n}" for n in self._random.observables]
        if not names:
            return ""
        shown = listed([*names[:4], f"{len(names) - 4:,} more"] if len(names) > 5 else names)
        verb = "are" if len(names) > 1 else "is"
        return f"{shown} {verb} random without faults, when every wire starts as |0⟩."


def symptom_of(circuit: Circuit, faults: Iterable[Fault]) -> Symptom:
    """What those faults do together."""
    sites = []
    for fault in faults:
        sites += [Site((at,), (letter,)) for at, letter in fault.paulis]
        sites += [Site((at,), (FLIP,)) for at in fault.flips]
    return together(Symptom(*effect[:2]) for _, effect in Sweep(circuit, sites))


def together(symptoms: Iterable[Symptom]) -> Symptom:
    detectors, observables = set[int](), set[int]()
    for fired, flipped in symptoms:
        detectors.symmetric_difference_update(fired)
        observables.symmetric_difference_update(flipped)
    return Symptom(tuple(sorted(detectors)), tuple(sorted(observables)))


def faults_of(sources: Iterable[Source]) -> tuple[Fault, ...]:
    """Each fault once, with those on fewest wires first."""
    faults = dict.fromkeys(fault_at(site, name) for site, name in sources)
    return tuple(sorted(faults, key=lambda fault: len(fault.cells)))


def either(p: float, q: float) -> float:
    """The chance that just one of two independent errors happens."""
    return p + q - 2 * p * q


@cache
def _independent(faults: tuple[str, ...], chances: tuple[float, ...]) -> Sequence[float] | None:
    """The chances of independent faults that act as these exclusive ones, if Stim finds such."""
    if faults == every_pauli(2) and len(set(chances)) == 1 and chances[0] <= 1 / 16:
        return [(1 - (1 - 16 * chances[0]) ** (1 / 8)) / 2] * 15
    if faults == every_pauli(1):
        if set(chances) == {1 / 4}:
            return [1 / 2] * 3
        # How much the channel shrinks the expectation of each Pauli.
        factors = [1 - 2 * (sum(chances) - chance) for chance in chances]
        if min(factors) > 0:
            found = [(1 - sqrt(prod(factors)) / factor) / 2 for factor in factors]
            return found if min(found) >= 0 else None
    return None
