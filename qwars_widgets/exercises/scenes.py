"""Pieces of scenes that several goals use."""

from dataclasses import replace

from ..drawing.scene import Aside, Badge, Overlay, Scene
from ..engine.circuit import Circuit
from ..engine.faults import Fault
from ..engine.pauli import PauliSum
from ..engine.propagation import no_error, trace
from .arrivals import spoken


def aside(title: str, army: PauliSum) -> Aside:
    return Aside(title, army.terms[0].pauli, spoken(army)[0] if army.signed else "")


def struck(fault: Fault | None) -> Overlay:
    return Overlay(faults=tuple(Badge(cell, "!", 0) for cell in (fault.cells if fault else ())))


def fault_scene(circuit: Circuit, fault: Fault | None) -> Scene:
    nobody = replace(no_error(circuit), signed=False)
    trails = (trace(circuit, nobody, fault=fault),) if fault else ()
    return Scene(circuit, trails, overlay=struck(fault))
