"""The penny flip: Bob, Alice and Bob act on a hidden coin, and Bob wins if it ends as it began."""

from collections.abc import Sequence
from math import sqrt

from ..engine.errors import NotationError, quoted

# The amplitudes of heads and tails.
Coin = tuple[float, float]
MOVES = ("I", "X", "H")


def states(moves: Sequence[str], tails: bool = False) -> list[Coin]:
    """The coin at the start and after each move."""
    coins: list[Coin] = [(0.0, 1.0) if tails else (1.0, 0.0)]
    for move in moves:
        if move not in MOVES:
            raise NotationError(f"A move is I, X or H, not {quoted(move)}.")
        a, b = coins[-1]
        coins.append({"I": (a, b), "X": (b, a), "H": ((a + b) / sqrt(2), (a - b) / sqrt(2))}[move])
    return coins


def bob_wins(first: str, alice: str, second: str, tails: bool = False) -> float:
    """The chance that the coin is found on its starting side."""
    return round(states((first, alice, second), tails)[-1][tails] ** 2, 12)
