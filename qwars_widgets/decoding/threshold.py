"""Memory experiments at several distances and levels of noise, and where their curves cross."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import Any, NamedTuple

from ..search.budget import CALLED_OFF
from .batches import Batch, run_batches
from .sampling import wilson_interval


class Family(NamedTuple):
    stim_name: str
    words: str
    probabilities: tuple[float, ...]  # on both sides of its threshold


FAMILIES = {
    "surface": Family(
        "surface_code:rotated_memory_z",
        "rotated surface code",
        (0.002, 0.003, 0.004, 0.006, 0.008, 0.012, 0.016),
    ),
    "repetition": Family(
        "repetition_code:memory", "repetition code", (0.01, 0.015, 0.02, 0.03, 0.05, 0.08, 0.12)
    ),
}


class MemoryExperiment(NamedTuple):
    """Stim's circuit, with as many rounds as its distance and all four kinds of noise at p."""

    code: str
    distance: int
    p: float

    def build(self) -> tuple[Any, Any]:
        import stim

        circuit = stim.Circuit.generated(
            FAMILIES[self.code].stim_name,
            distance=self.distance,
            rounds=self.distance,
            after_clifford_depolarization=self.p,
            after_reset_flip_probability=self.p,
            before_measure_flip_probability=self.p,
            before_round_data_depolarization=self.p,
        )
        return circuit, circuit.detector_error_model(decompose_errors=True)


class RatePoint(NamedTuple):
    distance: int
    p: float
    shots: int = 0
    errors: int = 0

    def rates(self, per_round: bool) -> tuple[float, float, float]:
        """The foot of its 95 % interval, its logical error rate, and the top of the interval."""
        low, high = wilson_interval(self.errors, self.shots)
        rates = low, self.errors / max(self.shots, 1), high
        if per_round:
            # A shot fails if an odd number of its rounds do.
            low, rate, high = ((1 - max(0, 1 - 2 * r) ** (1 / self.distance)) / 2 for r in rates)
            return low, rate, high
        return rates


class CurveCrossing(NamedTuple):
    """At `below` the largest code is clearly better than the smallest, and at `above` worse."""

    p: float
    below: float
    above: float


def sample_more(code: str, points: Sequence[RatePoint], shots: int, seed: str) -> list[RatePoint]:
    """The points, each with that many more shots."""
    batches = (
        Batch(MemoryExperiment(code, at.distance, at.p), shots, f"{seed} {at[:3]}") for at in points
    )
    grown = []
    for at, counts in zip(points, run_batches(batches), strict=True):
        if CALLED_OFF.get()():
            return list(points)
        grown.append(at._replace(shots=at.shots + shots, errors=at.errors + counts.errors))
    return grown


def find_crossing(points: Iterable[RatePoint], per_round: bool) -> CurveCrossing | None:
    """Where straight lines on a log-log plot cross, once the intervals show that they do."""
    rates = {(at.distance, at.p): at.rates(per_round) for at in points}
    small, large = min(rates)[0], max(rates)[0]
    pairs = {p: (rates[small, p], rates[large, p]) for _, p in sorted(rates)}
    better = [p for p, (few, many) in pairs.items() if many[2] < few[0]]
    worse = [p for p, (few, many) in pairs.items() if many[0] > few[2]]
    if not (better and worse) or max(better) > min(worse):
        return None
    below, above = max(better), min(worse)
    # A point with no errors stands at the top of its interval, as it does on the plot.
    gaps = [
        (p, log((many[1] or many[2]) / (few[1] or few[2])))
        for p, (few, many) in pairs.items()
        if below <= p <= above
    ]
    (p, gap), (q, later) = next(step for step in pairwise(gaps) if step[1][1] > 0)
    return CurveCrossing(p * (q / p) ** (gap / (gap - later)), below, above)
