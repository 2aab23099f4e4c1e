"""The controls that the sandbox and the author's board share."""

from markupsafe import Markup

from ..drawing.gate_art import gate_label
from ..drawing.icons import gate_icon
from ..engine.gates import GATES, Gate
from ..engine.limits import MAX_FILE_BYTES
from ..game.hand import Hand
from ..markup.tags import Content, art, button, tag

EVERY_GATE = Hand(tuple((gate, None) for gate in GATES.values()))


def gate_tools(chosen: Gate | None, symbols: bool) -> Markup:
    """A button for each gate. Its picture shows only while it is dragged."""
    gates = (
        button(
            [art(gate_icon(gate, symbols, False)), gate_label(gate)],
            "pick",
            "tile.tool",
            value=gate.name,
            aria_label=f"{gate.name} gate",
            title=f"{gate.name}: {gate.rule()}",
            aria_pressed=str(gate is chosen).lower(),
        )
        for gate in GATES.values()
    )
    return tag("div.tools", gates)


def size_buttons() -> list[Markup]:
    return [
        tag(
            "span.stepper",
            f"{what.title()}s",
            button("−", "edit", "chip", value=f"delete {what}", aria_label=f"Delete a {what}"),
            button("+", "edit", "chip", value=f"add {what}", aria_label=f"Add a {what}"),
        )
        for what in ("wire", "column")
    ]


def circuit_box(*buttons: Content) -> Markup:
    # One character more than the limit, so that text which the box cuts short is refused.
    box = tag(
        "textarea",
        name="circuit",
        rows=5,
        spellcheck="false",
        maxlength=MAX_FILE_BYTES + 1,
        aria_label="Circuit text",
        placeholder="Paste Stim or OpenQASM here",
    )
    actions = tag("div.row", tag("button.button", "Open the text"), buttons)
    return tag("form.stack", box, actions, data_do="paste")
