"""The rules in force, in plain words."""

from collections.abc import Collection, Iterator

from ..engine.errors import counted, listed
from ..engine.gates import GATES, Gate, M
from .rules import Rules
from .setup import Setup
from .state import Game

_FAMILIAR = ("H", "CX", "MR", "T")


def describe_rules(setup: Setup) -> list[str]:
    """One or two sentences a rule."""
    rules, terrain, (left, right) = setup.rules, setup.terrain, setup.hands
    sentences = [
        f"{rules.starter} moves first, and turns alternate."
        if rules.order == "1-1"
        else f"{rules.starter} moves once; then each player moves twice in a row."
    ]
    if left != right:
        sentences.append(f"Left has {left}. Right has {right}.")
    elif left.playable or not rules.draft:
        sentences.append(f"Each player has {left}.")
    others = [g for g in GATES.values() if g in setup.gates and g.name not in _FAMILIAR]
    if others:
        sentences.append(" ".join(f"{gate} {gate.summary}." for gate in others))
    sentences += placing_rules(setup.gates, rules)
    there = {"gate": len(terrain.gates), "blocked cell": len(terrain.blocked)}
    if any(there.values()):
        found = listed(counted(count, noun) for noun, count in there.items() if count)
        passing = " Soldiers pass a blocked cell unchanged." if terrain.blocked else ""
        sentences.append(f"The board starts with {found}.{passing}")
    return [
        *sentences,
        *(variant.describe(setup) for variant in setup.variants),
        "A player with no legal move passes. When neither can move, the armies cross.",
        "An X or a Z that arrives scores 1, and a Y scores 2. More points wins.",
    ]


def placing_rules(gates: Collection[Gate], rules: Rules) -> Iterator[str]:
    """Where those gates may go."""
    if any(gate.size == 2 for gate in gates):
        wires = "neighbouring wires" if rules.reach == "adjacent" else "any two wires"
        yield f"A two-wire gate joins {wires} in one column, either way up."
    if M in gates and not rules.m_on_edges:
        yield "M may not go in the first or last column."


def outlook(game: Game) -> list[str]:
    """What is coming, in a few words for each variant."""
    choosing = game.choosing
    variants = () if game.over else [choosing[0]] if choosing else game.setup.variants
    return [words for variant in variants if (words := variant.outlook(game))]
