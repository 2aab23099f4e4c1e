"""The games for which a class was paired off. Each is the first game of a room."""

from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import Connection, insert, or_, select, update

from ..game.setup import Setup
from . import rooms
from .class_tables import games
from .room import Room

ENDINGS = ("left", "right", "drawn")


class Pairing(NamedTuple):
    round: int
    preset: str
    left: str
    right: str | None  # None if `left` sits out
    room: str | None
    result: str  # one of `ENDINGS`, "not begun", "under way" or "expired"


def start_round(
    connection: Connection,
    code: str,
    number: int,
    preset: str,
    deal: Callable[[], Setup],
    names: Mapping[str, str],
) -> None:
    """Pair the students in the order given. Of an odd number, the last sits out."""
    order = list(names)
    for left, right in zip_longest(order[::2], order[1::2]):
        room = right and rooms.create_room(
            connection, deal(), (left, right), (names[left], names[right])
        )
        row = insert(games).values(code=code, round=number, preset=preset, room=room)
        connection.execute(row.values(left_student=left, right_student=right))


def pairings(connection: Connection, code: str, only: str | None = None) -> tuple[Pairing, ...]:
    """Everyone's, or `only` one student's, from the first round on."""
    query = select(games).filter_by(code=code).order_by(games.c.round, games.c.room.is_(None))
    if only:
        query = query.where(or_(games.c.left_student == only, games.c.right_student == only))
    rows = connection.execute(query.order_by(games.c.left_student)).all()
    unsettled = [row.room for row in rows if row.room and not row.result]
    kept = rooms.room_results(connection, unsettled) if unsettled else {}
    return tuple(
        Pairing(
            row.round,
            row.preset,
            row.left_student,
            row.right_student,
            row.room,
            row.result or _result(kept.get(row.room)),
        )
        for row in rows
    )


def _result(room: Room | None) -> str:
    if room is None:
        return "expired"
    if not room.outcomes:
        return "under way" if room.step else "not begun"
    winner = room.outcomes[0].winner
    return "drawn" if winner is None else winner.name.lower()


def keep_results(connection: Connection, code: str) -> None:
    """Copy the results of finished games, so that they outlast their rooms."""
    for pairing in pairings(connection, code):
        if pairing.result in ENDINGS:
            row = update(games).filter_by(code=code, room=pairing.room, result=None)
            connection.execute(row.values(result=pairing.result))


def delete_rooms(connection: Connection, code: str) -> None:
    """They hold the students' nicknames."""
    found = connection.scalars(select(games.c.room).filter_by(code=code))
    rooms.delete_rooms(connection, filter(None, found))
