"""TiqTaqToe's linked squares, and their amplitudes. A square holds X, O or, if vacant, a dot."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

VACANT = "·"
R = sqrt(0.5)
# Each term has a symbol for each square of the state.
Terms = dict[str, float]
_PLUS, _MINUS = {"X": R, "O": R}, {"X": R, "O": -R}


def other(symbol: str) -> str:
    return "O" if symbol == "X" else "X"


class Reply(NamedTuple):
    """A move onto an opponent's die, and into an open square."""

    kind: str  # "entangle", "spin" or "cancel"
    square: int
    minus_on_target: bool = False  # for a spin: which of the two gets |−⟩


class Group(NamedTuple):
    """One piece on one square or two, and the reply to each of those, if any."""

    owner: str
    halves: tuple[tuple[int, Reply | None], ...]


class Superposition(NamedTuple):
    squares: tuple[int, ...]
    terms: tuple[tuple[str, float], ...]

    def chances(self, of: Callable[[str], str] = str) -> dict[str, float]:
        """The odds of each term, or of what `of` makes of it. Only here is a state normalised."""
        found: dict[str, float] = defaultdict(float)
        total = sum(amplitude**2 for _, amplitude in self.terms)
        for symbols, amplitude in self.terms:
            found[of(symbols)] += amplitude**2 / total
        return dict(found)

    def given(self, pattern: str) -> "Superposition":
        """The terms with that occupancy, signs intact, on the occupied squares alone."""
        squares = tuple(s for s, mark in zip(self.squares, pattern, strict=True) if mark != VACANT)
        kept = (term for term in self.terms if occupancy(term[0]) == pattern)
        return Superposition(
            squares, tuple((symbols.replace(VACANT, ""), a) for symbols, a in kept)
        )


def occupancy(symbols: str) -> str:
    return symbols.replace("X", "#").replace("O", "#")


def _times(first: Terms, second: Terms) -> Terms:
    return {a + b: x * y for a, x in first.items() for b, y in second.items()}


def _state(squares: tuple[int, ...], *parts: Terms) -> Superposition:
    total: Terms = defaultdict(float)
    for part in parts:
        for symbols, amplitude in part.items():
            total[symbols] += amplitude
    return Superposition(
        squares, tuple(sorted(term for term in total.items() if abs(term[1]) > 1e-12))
    )


def _half(owner: str, reply: Reply | None, weight: float) -> tuple[Terms, Terms]:
    """Its terms with the piece here, and with the piece on its other half."""
    if reply is None:
        return {owner: weight}, {VACANT: 1}
    mover = other(owner)
    if reply.kind == "cancel":
        sign = 1 if mover == "X" else -1
        here = {
            owner + VACANT: R * (weight - 1),
            VACANT + owner: R * weight,
            VACANT + mover: sign * R,
        }
        return here, {VACANT * 2: 1}
    spun = _times(_MINUS, _PLUS) if reply.minus_on_target else _times(_PLUS, _MINUS)
    pair = spun if reply.kind == "spin" else {"XO": R, "OX": -R}
    return _times(pair, {"": weight}), {mover + VACANT: R, VACANT + mover: R}


@lru_cache(maxsize=4096)
def state_of(group: Group) -> Superposition:
    squares = tuple(s for t, reply in group.halves for s in ((t, reply.square) if reply else (t,)))
    weight = 1 if len(group.halves) == 1 else R
    (here, away), *rest = (_half(group.owner, reply, weight) for _, reply in group.halves)
    if not rest:
        return _state(squares, here)
    return _state(squares, _times(here, rest[0][1]), _times(away, rest[0][0]))


@lru_cache(maxsize=4096)
def skewed(state: Superposition) -> Superposition:
    """With |X⟩ → |+⟩ and |O⟩ → |−⟩ on every square."""
    images = {"X": _PLUS, "O": _MINUS, VACANT: {VACANT: 1.0}}
    parts = []
    for symbols, amplitude in state.terms:
        terms = {"": amplitude}
        for symbol in symbols:
            terms = _times(terms, images[symbol])
        parts.append(terms)
    return _state(state.squares, *parts)


def square_odds(state: Superposition, square: int) -> dict[str, float]:
    index = state.squares.index(square)
    return state.chances(lambda symbols: symbols[index])


def is_entangled(state: Superposition, square: int) -> bool:
    """Whether the square has no state of its own: its amplitudes are no simple product."""
    index, terms = state.squares.index(square), dict(state.terms)
    for first, a in state.terms:
        for second, b in state.terms:
            mixed = (
                p[:index] + q[index] + p[index + 1 :] for p, q in ((first, second), (second, first))
            )
            c, d = (terms.get(symbols, 0) for symbols in mixed)
            if abs(a * b - c * d) > 1e-9:
                return True
    return False
