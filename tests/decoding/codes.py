"""Stim's own circuits, and Stim's view of them."""

from collections import defaultdict
from functools import cache

import stim

from qwars_widgets.formats.stim.circuits import read_stim

NOISE = (
    "after_clifford_depolarization",
    "after_reset_flip_probability",
    "before_measure_flip_probability",
    "before_round_data_depolarization",
)


def memory(distance, p=0.005, code="surface_code:rotated_memory_z", rounds=None):
    noise = dict.fromkeys(NOISE, p)
    return stim.Circuit.generated(code, distance=distance, rounds=rounds or distance, **noise)


def colour_code(distance):
    return memory(distance, code="color_code:memory_xyz", rounds=3)


def with_hooks(circuit):
    """The two middle CX layers of each round are exchanged, with their noise."""
    lines = str(circuit.flattened()).splitlines()
    layers = [n for n, line in enumerate(lines) if line.startswith("CX")]
    for a, b in zip(layers[1::4], layers[2::4], strict=True):
        lines[a : a + 2], lines[b : b + 2] = lines[b : b + 2], lines[a : a + 2]
    return stim.Circuit("\n".join(lines))


@cache
def _read(text):
    return read_stim("c.stim", text)


def ours(circuit):
    return _read(str(circuit))


def stim_errors(circuit):
    """The chance of each symptom."""
    chances = defaultdict(float)
    for error in circuit.detector_error_model(approximate_disjoint_errors=True).flattened():
        if error.type == "error":
            targets, (p,) = error.targets_copy(), error.args_copy()
            detectors = tuple(t.val for t in targets if t.is_relative_detector_id())
            observables = tuple(t.val for t in targets if t.is_logical_observable_id())
            before = chances[detectors, observables]
            chances[detectors, observables] = before * (1 - p) + p * (1 - before)
    return chances
