"""What an error does, in words, and the buttons that choose one."""

from collections.abc import Sequence

from markupsafe import Markup

from ..drawing.icons import soldier_icon
from ..drawing.ledger import army_words
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.errors import listed
from ..engine.notation import column_name
from ..engine.pauli import sparse
from ..engine.propagation import Trail
from ..engine.sweep import Effect
from ..formats.annotation_text import condition_text, parity_text
from ..game.rules import Side
from ..markup.tags import Content, art, button, tag

_MOST_LISTED = 12


def _some(names: list[str]) -> str:
    rest = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], f"{rest} more"] if rest > 1 else names)


def outcome(circuit: Circuit, code: Code, trail: Trail, random: Effect) -> list[tuple[str, str]]:
    """Labelled facts about where a trail ends."""
    end, notes = trail.end, circuit.notes
    army = army_words(end, signs=True)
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
    if readouts := list(circuit.readouts):
        flipped = [f"{readouts[n].cells[0]}{unsure * (n in random.flips)}" for n in end.flips]
        facts.append(("Readouts flipped", _some(flipped)))
    if notes.detectors:
        fired = [f"D{n}{unsure * (n in random.detectors)}" for n in end.detectors]
        facts.append(("Detectors fired", _some(fired)))
    if code.stabilizers:
        facts.append(("Final syndrome", code.syndrome(end.pauli)))
    weight, exact = code.weight(end.pauli)
    words = f"{'at most ' * (not exact)}{weight}{' up to stabilizers' * bool(code.stabilizers)}"
    facts.append(("Weight", words))
    if notes.observables or code.logicals:
        flips = [f"L{n}" for n in end.observables] + [
            sparse(code.logicals[n]) for n in code.flipped(end.pauli)
        ]
        facts.append(("Logical flips", _some(flips)))
    return facts


def code_facts(circuit: Circuit, code: Code, first: Sequence[tuple[str, str]] = ()) -> Markup:
    """What an exercise's circuit is judged by."""
    notes = circuit.notes
    groups = {
        "Stabilizers": list(map(sparse, code.stabilizers)),
        "Logicals": list(map(sparse, code.logicals)),
        "Detectors": [f"D{n} = {parity_text(d)}" for n, d in enumerate(notes.detectors)],
        "Corrections": [condition_text(*entry) for entry in notes.conditions],
        "Observables": [f"L{n} = {parity_text(o)}" for n, o in enumerate(notes.observables)],
    }
    facts = [*first, *((name, ", ".join(items)) for name, items in groups.items() if items)]
    return tag("div.reference", fact_list(facts), hidden=not facts)


def tool_button(name: str, label: str, picture: Content, chosen: str | None) -> Markup:
    pressed = str(name == chosen).lower()
    return button(
        picture, "tool", "tool", value=name, aria_label=label, title=label, aria_pressed=pressed
    )


def fault_tools(chosen: str | None) -> list[Markup]:
    soldiers = (
        tool_button(p, f"{p} fault", art(soldier_icon(Side.LEFT, p)), chosen) for p in "XYZ"
    )
    return [*soldiers, tool_button("flip", "Flip a readout", "Flip", chosen)]


def fact_list(facts: list[tuple[str, str]]) -> Markup:
    return tag("dl.facts-list", ((tag("dt", name), tag("dd", words)) for name, words in facts))
