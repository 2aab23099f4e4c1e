"""A game between two computers, as one of its players or a watcher sees it."""

from markupsafe import Markup

from ..drawing.armies import fraction
from ..engine.errors import QwarsError
from ..formats.links import game_query
from ..formats.toml.positions import write_game
from ..game.rules import Pair, Side
from ..game.variants.chosen_armies import is_secret
from ..markup.tags import Content, address, button, fold, tag, text_entry
from ..store.codes import spaced
from ..store.room import UNDO, Room
from .game_words import outlook_chips, rule_list
from .panel import Event
from .room_table import RoomTable
from .sharing import sharing
from .table import Options


class RoomView(RoomTable):
    _dropped = False  # this player's request has ended with nothing changed
    _resigning = False  # Resign has been pressed, but not confirmed

    def __init__(self, room: Room, student: str | None, options: Options) -> None:
        super().__init__(room, student, options)
        self._refresh()

    @property
    def _names(self) -> Pair[str]:
        left, right = (self._name(side) for side in Side)
        return left, right

    def _name(self, side: Side) -> str:
        if side is self._seat:
            return "You"
        if self._room.students[side] is None:
            return "Free seat"
        return self._room.names[side] + " (away)" * self._away(side)

    def _away(self, side: Side) -> bool:
        student = self._room.students[side]
        known = self._present is not None and student not in (None, self._student)
        return known and student not in (self._present or ())

    @property
    def _resigned(self) -> Side | None:
        """Who won because the other player resigned."""
        outcome = self._room.outcome
        return outcome.winner if outcome and outcome.resigned else None

    def _do_resigning(self, event: Event) -> None:
        self._resigning = event["value"] == "1"
        self._refresh()

    def _adopt(self, room: Room) -> None:
        before = self._room
        self._resigning &= room.step == before.step
        if (room.step, room.offer) != (before.step, before.offer):
            asked = self._seat is not None and before.offered_by is self._seat
            self._dropped = asked and room.step == before.step and room.outcome == before.outcome
        super()._adopt(room)

    def _do_save(self, _event: Event) -> None:
        if is_secret(self._game) and self._game.record:
            raise QwarsError("The file would show the secret army. Save once both are chosen.")
        self._download("quantum-wars-game.toml", write_game(self._game))

    def _placing_words(self) -> str:
        if self._own_turn:
            return f"Your turn. {super()._placing_words()}"
        return "You are watching." if self._seat is None else "Wait for your turn."

    def _turn_status(self) -> Markup:
        if (winner := self._resigned) is not None:
            return self._status(f"{winner.other} resigned, so {winner} wins.", "good")
        return super()._turn_status()

    def _tray(self) -> Content:
        if self._room.outcome:
            return self._ending() if self._decided or self._resigned is not None else None
        if self._own_turn:
            return self._choices()
        if (seat := self._seat) is None:
            return tag("p.note", "Both seats are taken, so you are watching.")
        if is_secret(self._game):
            own = self._game.armies[seat]
            told = f"Your army is {own}." if own else "You choose next."
            return tag("p.note", f"{seat.other} is choosing an army in secret. {told}")
        hands = (
            tag("p.help", tag("b", f"{side}: "), str(self._game.hands[side]))
            for side in (seat, seat.other)
        )
        return tag("section.menu", tag("h3", "Gates in hand"), hands)

    def _ending(self) -> Content:
        room = self._room
        review = address(view="review", **game_query(self._game)) if self._game.over else None
        may_ask = self._seat is not None and not room.offer
        buttons = [
            button("Rematch", "rematch", "primary") if may_ask else None,
            tag("a.button", "Review", href=review) if review else None,
        ]
        words = "A deal can favour one side, so play it again with the seats exchanged."
        return [tag("p.note", words) if room.number % 2 else None, tag("div.row", buttons)]

    def _standing(self) -> Content:
        """Games and points so far, by who sits where now."""
        room = self._room
        if room.number == 1:
            return None
        told = []
        for side in Side:
            seats = [Side((side + room.number - n) % 2) for n in range(1, len(room.outcomes) + 1)]
            games = list(zip(seats, room.outcomes, strict=True))
            wins = sum(outcome.winner is seat for seat, outcome in games)
            points = fraction(sum(outcome.points[seat] for seat, outcome in games))
            name = "You" if side is self._seat else room.names[side]
            told.append(f"{name}: {wins} won, {points} points.")
        return tag("p.note", f"Game {room.number}, with the seats exchanged. ", " ".join(told))

    def _offer(self) -> Content:
        room, seat = self._room, self._seat
        if self._resigning and not room.outcome:
            sure = button("Yes, resign", "resign"), button("Play on", "resigning", value=0)
            return _question("Give up this game?", *sure)
        if seat is None or room.offered_by is None:
            return (
                tag("p.note", "Your request was declined or withdrawn.") if self._dropped else None
            )
        what = "to take back a move" if room.offer == UNDO else "for a rematch"
        if room.offered_by is seat:
            return _question(f"You have asked {what}.", button("Withdraw", "decline"))
        answers = button("Accept", "accept", "primary"), button("Decline", "decline")
        return _question(f"{room.names[seat.other]} asks {what}.", *answers)

    def _notes(self) -> Content:
        away = (
            tag("p.note", f"{self._room.names[side]} is away. Their seat is kept.")
            for side in Side
            if self._away(side)
        )
        trouble = tag("p.note.warning", self._trouble) if self._trouble else None
        return [trouble, self._offer(), self._lifted_note(), away]

    def _move_box(self, extra: Content = None) -> Markup:
        room, seat, example = self._room, self._seat, self._example()
        playing = seat is not None and not room.outcome and None not in room.students
        undoable = playing and seat is not None and room.undo_point(seat) is not None
        buttons = [
            button("Undo", "undo", disabled=not undoable or bool(room.offer)),
            button("Resign", "resigning", value=1, disabled=not playing),
        ]
        return tag(
            "div.moving",
            text_entry("Move", "move", example and f"such as {example}", "Enter"),
            tag("div.row", buttons),
            hidden=seat is None,
        )

    def _render(self) -> Markup:
        room = self._room
        main = [
            self._players(self._names, resigned_to=self._resigned),
            self._stage(editable=self._gate is not None),
            self._controls(),
        ]
        side = [
            outlook_chips(self._announced, self._scorings_seen),
            self._turn_status(),
            tag("div.menu.tray", self._tray()),
            tag("div.notes", self._notes(), aria_live="polite"),
            self._move_box(),
            tag("div.notes", self._standing()),
            self._record(),
            self._switches("preview", "symbols", "slow"),
            tag(
                "div.row",
                tag("a.button", "New game", href=address(view="new")),
                button("Save", "save"),
            ),
        ]
        ways, free = sharing("room", room.code, self._page), None in room.students
        title = tag("h2", "Send this to the other player")
        summary = tag("summary", "Rules of this game")
        return tag(
            "div",
            tag("div", tag("section.invitation", title, ways) if free else None),
            self._table(main, side),
            tag("details.rules", summary, rule_list(self._game.setup), open=True),
            None if free else fold(f"Let others watch room {spaced(room.code)}", ways),
            data_seen=room.step,
        )


def _question(words: str, *answers: Markup) -> Markup:
    return tag("div.note.offer", tag("p", words), tag("div.row", answers))
