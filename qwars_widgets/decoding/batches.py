"""Sampling with Stim and decoding with PyMatching, in batches that are spread over the cores."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

# Workers end after this long without work, so that an idle notebook holds no processes.
_IDLE_SECONDS = 10


class Experiment(Protocol):
    def build(self) -> tuple[Any, Any]:
        """Stim's circuit, and the error model to match on, or None to leave shots undecoded."""

    def __hash__(self) -> int: ...


class Batch(NamedTuple):
    """Its seed is its own, so its result doesn't depend on the core that runs it."""

    experiment: Experiment
    shots: int
    seed: str


class Counts(NamedTuple):
    shots: int = 0
    errors: int = 0  # shots that ended with an observable wrong
    detected: int = 0  # shots in which a detector fired
    undetected: int = 0  # shots in which none did, but an observable flipped

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*(a + b for a, b in zip(self, other, strict=True)))


@lru_cache(maxsize=64)
def _prepared(experiment: Experiment) -> tuple[Any, Any]:
    circuit, model = experiment.build()
    if model is None:
        return circuit, None
    import pymatching

    return circuit, pymatching.Matching.from_detector_error_model(model)


def run_batch(batch: Batch) -> Counts:
    circuit, matching = _prepared(batch.experiment)
    seed = int.from_bytes(sha256(batch.seed.encode(errors="replace")).digest()[:8])
    fired, flipped = circuit.compile_detector_sampler(seed=seed).sample(
        batch.shots, separate_observables=True, bit_packed=True
    )
    detected = fired.any(axis=1)
    undetected = flipped.any(axis=1) & ~detected
    if matching is not None:
        flipped ^= matching.decode_batch(fired, bit_packed_shots=True, bit_packed_predictions=True)
    errors = flipped.any(axis=1)
    return Counts(batch.shots, int(errors.sum()), int(detected.sum()), int(undetected.sum()))


def run_batches(batches: Iterable[Batch]) -> Iterator[Counts]:
    """The result of each, in order. Only a few are under way at once, however many there are."""
    # Unlike the standard library's workers, loky's don't run the user's script again.
    import loky

    if (cores := loky.cpu_count()) == 1:
        yield from map(run_batch, batches)
        return
    pool = loky.get_reusable_executor(cores, timeout=_IDLE_SECONDS, initializer=_ignore_interrupts)
    waiting: deque[Any] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(run_batch, batch))
            if len(waiting) >= 2 * cores:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _ignore_interrupts() -> None:
    """Ctrl+C reaches every worker too, but is for the process that started them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
