"""A noisy circuit's logical error rate."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from secrets import token_hex
from typing import Any, NamedTuple

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, counted, quoted
from .batches import Batch, Counts, run_batch, run_batches
from .error_model import ErrorModel
from .matching import MatchingGraph, NotMatchableError

# A batch holds about this many detector values, which take a fraction of a second to decode.
_BATCH_VALUES = 2**21
_Z = 1.96


def wilson_interval(errors: int, shots: int) -> tuple[float, float]:
    """The 95 % interval of a rate. Unlike ± two standard errors, it holds with no errors too."""
    if not shots:
        return 0, 1
    centre, half = errors + _Z**2 / 2, _Z * sqrt(errors * (shots - errors) / shots + _Z**2 / 4)
    low, high = (centre - half) / (shots + _Z**2), (centre + half) / (shots + _Z**2)
    return low if errors else 0, high if errors < shots else 1


@dataclass(frozen=True)
class ErrorRate:
    """`errors` is None where logical errors can't be counted, and the first note then says why."""

    shots: int
    errors: int | None
    detected: int
    undetected: int
    seed: str
    notes: tuple[str, ...] = ()

    @property
    def rate(self) -> float | None:
        """Per shot: a shot is the whole circuit, with all its rounds."""
        return None if self.errors is None or not self.shots else self.errors / self.shots

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.errors is None else wilson_interval(self.errors, self.shots)

    def __str__(self) -> str:
        shots = f"{self.shots:,} shots" if self.shots != 1 else "1 shot"
        if self.errors is None or self.rate is None:
            return (
                f"A detector fired in {self.detected:,} of {shots}. "
                f"An observable flipped in {self.undetected:,} of the others."
            )
        low, high = wilson_interval(self.errors, self.shots)
        return (
            f"{counted(self.errors, 'logical error')} in {shots}: {self.rate:.3g} per shot "
            f"(95 % interval {low:.3g} to {high:.3g})."
        )


class _Written(NamedTuple):
    circuit: str
    graph: str | None

    def build(self) -> tuple[Any, Any]:
        import stim

        return stim.Circuit(self.circuit), self.graph and stim.DetectorErrorModel(self.graph)


def sample_circuit(
    circuit: Circuit,
    shots: int,
    seed: int | str | None = None,
    progress: Callable[[int], object] = lambda shots: None,
) -> ErrorRate:
    """`progress` is told the shots so far. Ctrl+C ends the run, and gives what it has."""
    from ..formats.stim.writer import write_stim

    if type(shots) is not int or shots < 1:
        raise QwarsError(f"The number of shots is a whole number from 1 up, not {quoted(shots)}.")
    graph, obstacle = _graph(circuit)
    experiment = _Written(write_stim(circuit), graph)
    seed = token_hex(4) if seed is None else str(seed)
    size = max(256, _BATCH_VALUES // max(32, len(circuit.notes.detectors)) // 256 * 256)
    batches = (
        Batch(experiment, min(size, shots - first), f"{seed} {first}")
        for first in range(0, shots, size)
    )
    total = Counts()
    with suppress(KeyboardInterrupt):
        # A few batches are done before workers would have started.
        for counts in run_batches(batches) if shots > 4 * size else map(run_batch, batches):
            total = total.plus(counts)
            progress(total.shots)
    notes = [obstacle] if obstacle else []
    if not circuit.notes.noise:
        notes.append("The circuit has no noise, so nothing goes wrong.")
    if not circuit.notes.detectors:
        notes.append("The circuit has no detectors, so nothing is corrected.")
    if total.shots < shots:
        notes.append(f"The run was stopped after {total.shots:,} of {shots:,} shots.")
    errors = None if obstacle else total.errors
    return ErrorRate(total.shots, errors, total.detected, total.undetected, seed, tuple(notes))


def _graph(circuit: Circuit) -> tuple[str | None, str]:
    """The graph to decode on, if one is needed, and why logical errors can't be counted, if so."""
    if blurring := next((placed for placed in circuit.gates if placed.gate.splits), None):
        raise QwarsError(f"Only Clifford circuits can be sampled, and this one has {blurring}.")
    model, notes = ErrorModel(circuit), circuit.notes
    if model.randomness:
        raise QwarsError(f"{model.randomness} Sampling needs fixed detectors and observables.")
    if notes.noise and not model.has_chances:
        raise QwarsError("The circuit says where faults can happen, but not how likely they are.")
    if not notes.observables:
        return None, "The circuit has no observable, so there are no logical errors to count."
    if not (notes.noise and notes.detectors):
        return None, ""
    try:
        return MatchingGraph(model).as_stim(), ""
    except NotMatchableError as refusal:
        return None, str(refusal)
