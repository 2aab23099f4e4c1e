"""The penny flip in play, from either seat."""

from ..engine.errors import QwarsError, quoted
from ..side_games.penny import bob_wins, states

_ROUNDS_TO_WONDER, _MOST_ROUNDS = 3, 99


class PennyGame:
    def __init__(self, seat: str) -> None:
        self.restore([seat, "heads", "I", "I"])
        self.content = self.seat

    @property
    def answer(self) -> list[str]:
        """The seat, the starting side, Bob's two moves, and then Alice's in each round."""
        return [self.seat, "tails" if self.tails else "heads", *self.bob, *self.rounds]

    def restore(self, answer: list[str]) -> None:
        seat, side, first, second, *rounds = answer
        if seat.lower() not in ("alice", "bob"):
            raise QwarsError(f'The seat is "alice" or "bob", not {quoted(seat)}.')
        states([first, second, *rounds])
        if "H" in rounds:
            raise QwarsError("Alice has only the classical moves.")
        self.seat, self.tails = seat.lower(), side == "tails"
        self.bob, self.rounds = [first, second], rounds[-_MOST_ROUNDS:]

    def choose(self, place: str, value: str) -> None:
        """Set the "seat", the "side", Bob's "first" or "second" move, or else play a round."""
        answer = self.answer
        index = {"seat": 0, "side": 1, "first": 2, "second": 3}.get(place, len(answer))
        answer[index : index + 1] = [value]
        self.restore(answer)

    @property
    def chances(self) -> list[float]:
        """Bob's, if Alice leaves the coin and if she flips it."""
        return [bob_wins(self.bob[0], alice, self.bob[1], self.tails) for alice in "IX"]

    @property
    def has_wondered(self) -> bool:
        return len(self.rounds) >= _ROUNDS_TO_WONDER

    @property
    def done(self) -> bool:
        return self.chances == [1, 1] if self.content == "bob" else self.has_wondered
