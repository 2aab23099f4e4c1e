"""A lesson's boards, run in Stim with faults planted as gates."""

import re
import tomllib
from itertools import product

import stim

from tests.course.reading import FOLDER
from tests.oracles import COLUMNS, STIM_NAMES

_CELL = r"\b[a-z]\d+"


def board_file(path):
    return tomllib.loads((FOLDER / path).read_text(encoding="utf-8"))


def run(gates, fault="", *, start="", conditions=(), seed=0):
    """One run, after the Stim text `start`: the readouts by cell, and the simulator."""
    simulator, readouts = stim.TableauSimulator(seed=seed), {}
    simulator.do(stim.Circuit(start))
    wanted = {line.split()[0]: re.findall(_CELL, line)[1:] for line in conditions}
    values = {line.split()[0]: line.split()[-1] for line in conditions}
    for column in COLUMNS[:26]:
        for name, *cells in (gate.split() for gate in gates if gate.split()[1][0] == column):
            first = cells[0]
            if first in wanted and bits(readouts, wanted[first]) != values[first]:
                continue
            wires = [int(cell[1:]) for cell in cells]
            simulator.do(stim.CircuitInstruction(STIM_NAMES.get(name, name), wires))
            if name in ("MZ", "MR"):
                lies = f"flip@{first}" in fault.split("*")
                readouts[first] = int(simulator.current_measurement_record()[-1]) ^ lies
        for letter, wire in re.findall(rf"([XYZ])@{column}(\d+)", fault):
            simulator.do(stim.Circuit(f"{letter} {wire}"))
    return readouts, simulator


def bits(readouts, cells=None):
    return "".join(str(readouts[cell]) for cell in cells or sorted(readouts))


def outcomes(gates, fault="", **options):
    """The different strings of readouts in 64 seeded runs."""
    return {bits(run(gates, fault, seed=seed, **options)[0]) for seed in range(64)}


def single_faults(gates):
    """A Pauli after any one cell of a gate, two after a two-wire gate, or a wrong readout."""
    for name, *cells in map(str.split, gates):
        if name in ("MZ", "MR"):
            yield f"flip@{cells[0]}"
        for letters in list(product("IXYZ", repeat=len(cells)))[1:]:
            yield "*".join(f"{p}@{c}" for p, c in zip(letters, cells, strict=True) if p != "I")
