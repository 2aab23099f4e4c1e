"""Detecting regions: the Pauli string that each detector and observable watches at each moment.

A fault changes a detector just if it anticommutes with that string.
"""

from collections.abc import Iterable, Sequence

from .annotations import Site
from .circuit import Circuit
from .notation import Cell
from .sweep import Sweep

Signal = tuple[str, int]  # "detectors", "observables" or "flips", and which one
Region = dict[int, str]  # a letter for each wire


def regions(
    circuit: Circuit, columns: Iterable[int], wires: Sequence[int]
) -> dict[int, dict[Signal, Region]]:
    """The regions on those wires just after each of those columns. Empty ones are left out."""
    found: dict[int, dict[Signal, Region]] = {column: {} for column in columns}
    sites = (Site((Cell(column, wire),), ("X", "Z")) for column in found for wire in wires)
    for site, effects in Sweep(circuit, sites).by_site():
        column, wire = site.points[0]
        # What an X would change watches Z there, and the other way round.
        for letter, effect in zip("ZX", effects, strict=True):
            for kind in ("detectors", "observables"):
                for index in getattr(effect, kind):
                    region = found[column].setdefault((kind, index), {})
                    region[wire] = "Y" if wire in region else letter
    return found
