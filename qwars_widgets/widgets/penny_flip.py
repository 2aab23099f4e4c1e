"""The penny flip, from Alice's seat and from Bob's."""

from dataclasses import replace
from functools import cache

from markupsafe import Markup

from ..drawing.coins import coin_svg, ket
from ..drawing.svg import scene_svg
from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, counted, quoted
from ..engine.faults import read_fault
from ..engine.notation import read_placement
from ..exercises.scenes import fault_scene
from ..markup.tags import Content, art, button, tag
from ..side_games.penny import Coin, bob_wins, states
from .panel import Event
from .side_game import SideGame

_NAMES = {"I": "Leave it", "X": "Flip it", "H": "H"}
_ROUNDS_TO_WONDER, _MOST_ROUNDS = 3, 99


@cache
def _as_soldiers() -> Markup:
    board = Circuit(1, 4).place(*map(read_placement, ("H a0", "H c0", "MZ d0")))
    scene = fault_scene(board, read_fault("X@b0", board))
    return art(scene_svg(replace(scene, crossed=2, forecast=True)))


class PennyFlip(SideGame):
    """A lesson step: play the penny flip as "alice", against a quantum Bob, or as "bob".

    >>> PennyFlip("Beat Bob.")
    <PennyFlip>
    """

    _title = "The penny flip"
    _pitch = "Bob, Alice and Bob each get a turn at a hidden coin. Bob wins if it ends as it began."

    def __init__(self, prompt: str = "", *, seat: str = "alice") -> None:
        super().__init__()
        self._name = prompt or None
        self._restore([seat, "heads", "I", "I"])
        self._first_seat = self._seat
        self._refresh()

    def _content(self) -> object:
        return self._first_seat

    def _answer(self) -> list[str]:
        """The seat, the starting side, Bob's two moves, and then Alice's in each round."""
        return [self._seat, "tails" if self._tails else "heads", *self._bob, *self._rounds]

    def _restore(self, answer: list[str]) -> None:
        seat, side, first, second, *rounds = answer
        if seat.lower() not in ("alice", "bob"):
            raise QwarsError(f'The seat is "alice" or "bob", not {quoted(seat)}.')
        states([first, second, *rounds])
        if "H" in rounds:
            raise QwarsError("Alice has only the classical moves.")
        self._seat, self._tails = seat.lower(), side == "tails"
        self._bob, self._rounds = [first, second], rounds[-_MOST_ROUNDS:]

    @property
    def _chances(self) -> list[float]:
        return [bob_wins(self._bob[0], alice, self._bob[1], self._tails) for alice in "IX"]

    @property
    def _done(self) -> bool:
        if self._first_seat == "bob":
            return self._chances == [1, 1]
        return len(self._rounds) >= _ROUNDS_TO_WONDER

    def _do_set(self, event: Event) -> None:
        place, value = event["value"].split()
        answer = self._answer()
        index = {"seat": 0, "side": 1, "first": 2, "second": 3}.get(place, len(answer))
        answer[index : index + 1] = [value]
        self._restore(answer)
        self._refresh()

    def _choice(self, label: str, place: str, options: dict[str, str], chosen: str) -> Markup:
        buttons = (
            button(name, "set", value=f"{place} {value}", aria_pressed=str(value == chosen).lower())
            for value, name in options.items()
        )
        return tag("div.row", tag("b", label), buttons, role="group", aria_label=label)

    def _body(self) -> Content:
        seats = self._choice("Your seat", "seat", {"alice": "Alice", "bob": "Bob"}, self._seat)
        sides = self._choice(
            "The coin starts on", "side", {"heads": "Heads", "tails": "Tails"}, self._answer()[1]
        )
        play = self._as_alice() if self._seat == "alice" else self._as_bob()
        return tag(
            "div.stack.penny", tag("div.row.spread", None if self._name else seats, sides), play
        )

    def _as_alice(self) -> Content:
        rounds = self._rounds
        coins = states(["H", rounds[-1] if rounds else "I", "H"], self._tails)
        shown = [coins[0], None, None, coins[-1] if rounds else None]
        yours = _NAMES[rounds[-1]] if rounds else "You"
        moves = (
            button(_NAMES[move], "set", "primary.large", value=f"round {move}") for move in "IX"
        )
        won = sum(bob_wins("H", move, "H", self._tails) for move in rounds)
        words = (
            f"It is back where it began: Bob wins. He has won {won:g} of "
            f"{counted(len(rounds), 'round')}."
        )
        wonder = tag(
            "p.note",
            "Against a classical Bob, flipping at random wins half the time. ",
            "Take his seat, and see what he knows." * (not self._name),
        )
        return [
            _strip(shown, ["Bob", yours, "Bob"], kets=False),
            tag("div.row.centred", moves),
            self._status(
                words if rounds else "Bob has had his first turn. Now it is yours.",
                "bad" if rounds else "",
            ),
            wonder if len(rounds) >= _ROUNDS_TO_WONDER else None,
        ]

    def _as_bob(self) -> Content:
        (first, second), (left, flipped) = self._bob, self._chances
        strips = (
            _strip(
                list(states([first, alice, second], self._tails)),
                [first, f"Alice: {alice}", second],
                kets=True,
            )
            for alice in "IX"
        )
        sure = left == flipped == 1
        words = (
            f"You win {left:.0%} of the time if Alice leaves it, and {flipped:.0%} if she flips it."
        )
        ending = (
            "Whatever she does, you win."
            if sure
            else f"If she picks at random, that is {(left + flipped) / 2:.0%}."
        )
        why = tag(
            "div.halves",
            tag("div.diagram", _as_soldiers()),
            tag(
                "p.note.good",
                "Alice’s flip is an X soldier. Your second H turns it into a Z, and a Z doesn’t "
                "change the readout: HXH = Z.",
            ),
        )
        return [
            tag(
                "div.row.spread",
                self._choice("First move", "first", _NAMES, first),
                self._choice("Second move", "second", _NAMES, second),
            ),
            strips,
            self._status(f"{words} {ending}", "good" * sure),
            why if sure else None,
        ]


def _strip(coins: list[Coin | None], moves: list[str], *, kets: bool) -> Markup:
    """The coin at each step, with the moves between."""
    parts = []
    for coin, move in zip(coins, ["", *moves], strict=True):
        parts += [tag("span.turn", move, tag("span", "→"))] * bool(move)
        parts.append(
            tag("span.coin", art(coin_svg(coin)), tag("b", ket(coin)) if coin and kets else None)
        )
    return tag("div.coins", parts)
