"""What an error does, in words."""

from ...activities.case import Case
from ...drawing.lattice.words import some
from ...drawing.ledger import army_words
from ...engine.circuit import Circuit
from ...engine.notation import column_name
from ...engine.pauli import sparse
from ...engine.propagation import Trail

_MOST_DETECTORS = 32


def is_crowded(circuit: Circuit) -> bool:
    """Whether a lattice has too many detectors to list at once, let alone their readouts."""
    return bool(circuit.notes.coordinates) and len(circuit.notes.detectors) > _MOST_DETECTORS


def outcome(case: Case, trail: Trail) -> list[tuple[str, str]]:
    """Labelled facts about where a trail ends."""
    circuit, code, random = case.study.circuit, case.code, case.harm.random
    end, notes = trail.end, circuit.notes
    army = army_words(end, signs=True)
    if end.pauli and not case.has_timeline:
        army = sparse(end.pauli)
    if trail.stopped:
        reached = (
            f"{army} after column {column_name(trail.steps[-1].column)}" if trail.steps else army
        )
        return [
            ("Gets as far as", reached if army.strip("+I") else "where it strikes"),
            ("Stops", trail.stopped),
        ]
    if trail.backward:
        return [("At the left edge", army)]
    facts = [("Arrives as", army)]
    if not end.pauli:
        return [*facts, ("A sum", "What it does to a measurement depends on the state.")]
    unsure = " (perhaps random)" if circuit.splits else " (random anyway)"
    if not is_crowded(circuit) and (readouts := list(circuit.readouts)):
        flipped = [
            f"{readouts[n].cells[0]}{unsure if n in random.flips else ''}" for n in end.flips
        ]
        facts.append(("Readouts flipped", some(flipped)))
    if notes.detectors:
        fired = [f"D{n}{unsure if n in random.detectors else ''}" for n in end.detectors]
        facts.append(("Detectors fired", some(fired)))
    if code.stabilizers:
        facts.append(("Final syndrome", code.syndrome(end.pauli)))
    weight, exact = code.weight(end.pauli)
    words = str(weight) if exact else f"at most {weight}"
    facts.append(("Weight", f"{words} up to stabilizers" if code.stabilizers else words))
    if notes.observables or code.logicals:
        flips = [f"L{n}" for n in end.observables] + [
            sparse(code.logicals[n]) for n in code.flipped(end.pauli)
        ]
        facts.append(("Logical flips", some(flips)))
    return facts
