"""The rules in force, in plain words."""

from ..engine.errors import listed
from ..engine.gates import M
from .hand import Hand
from .setup import Setup


def describe_rules(setup: Setup) -> list[str]:
    """One sentence a rule."""
    rules, (left, right) = setup.rules, setup.hands
    first = rules.first.title()
    gates = {gate for hand in setup.hands for gate in hand.playable}
    sentences = [
        f"{first} moves first, and turns alternate."
        if rules.order == "1-1"
        else f"{first} moves once; then each player moves twice in a row.",
        f"Each player has {describe_hand(left)}."
        if left == right
        else f"Left has {describe_hand(left)}. Right has {describe_hand(right)}.",
    ]
    if any(gate.size == 2 for gate in gates):
        wires = "neighbouring wires" if rules.reach == "adjacent" else "any two wires"
        sentences.append(f"A two-wire gate joins {wires} in one column, either way up.")
    if M in gates and not rules.m_on_edges:
        sentences.append("M may not go in the first or last column.")
    return [
        *sentences,
        "A player with no legal move passes. When neither can move, the armies cross.",
        "An X or a Z that arrives scores 1, and a Y scores 2. More points wins.",
    ]


def describe_hand(hand: Hand) -> str:
    """The gates of a hand as a phrase.

    >>> describe_hand(Hand.of({"H": "any", "CX": 2, "M": 0}))
    'unlimited H and 2 CX'
    """
    held = [f"{n or 'unlimited'} {gate.game_name}" for gate, n in hand.counts if n != 0]
    return listed(held) if held else "no gates"
