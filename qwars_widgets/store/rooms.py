"""Keeping rooms. Each function works within its caller's transaction."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from ..engine.errors import QwarsError
from ..formats.toml.positions import write_setup
from ..game.rules import Pair, Side
from ..game.setup import Setup
from .codes import new_code, spaced
from .room import Outcome, Room
from .room_tables import rooms

KEPT_DAYS = 30

# Built once, since a move waits for these.
_READ = select(rooms).where(
    rooms.c.code == bindparam("room"), rooms.c.changed_at >= bindparam("since")
)
_WRITE = update(rooms).where(rooms.c.code == bindparam("room"))


def create_room(
    connection: Connection,
    setup: Setup,
    students: Pair[str | None],
    names: Pair[str] = ("Player 1", "Player 2"),
    moves: Iterable[str] = (),
) -> str:
    """Make a room, and return its code. A seat that is None goes to the first visitor."""
    connection.execute(delete(rooms).where(rooms.c.changed_at < _oldest()))
    code = new_code()
    while room_results(connection, [code]):
        code = new_code()
    room = Room(code, write_setup(setup), students, names, tuple(moves))
    if (game := room.game).over:
        room = replace(room, outcomes=(Outcome(game.points, game.winner, resigned=False),))
    connection.execute(insert(rooms), {"code": code, "setup": room.setup, **_columns(room)})
    return code


def read_room(connection: Connection, code: str) -> Room:
    row = connection.execute(_READ, {"room": code, "since": _oldest()}).first()
    if row is None:
        raise QwarsError(
            f"There is no room {spaced(code)}. Check the code with whoever invited you. "
            f"A room closes after {KEPT_DAYS} days without a move. "
            "A class’s code goes under Join a class."
        )
    return _room(row)


def change_room(connection: Connection, code: str, act: Callable[[Room], Room]) -> Room:
    """Check an act against the stored room, and store what follows. Use `Database.writing`."""
    before = read_room(connection, code)
    room = act(before)
    if room != before:
        connection.execute(_WRITE, {"room": code, **_columns(room)})
    return room


def room_results(connection: Connection, codes: Iterable[str]) -> dict[str, Room]:
    """Those of the rooms that are still kept. Their `outcomes` need no game to be replayed.

    A room's `moves` may hold a secret army, so show no more than how many there are.
    """
    found = connection.execute(select(rooms).where(rooms.c.code.in_(list(codes))))
    return {row.code: _room(row) for row in found}


def delete_rooms(connection: Connection, codes: Iterable[str]) -> None:
    connection.execute(delete(rooms).where(rooms.c.code.in_(list(codes))))


def _oldest() -> float:
    return time.time() - KEPT_DAYS * 24 * 3600


def _side(number: int | None) -> Side | None:
    return None if number is None else Side(number)


def _room(row: Row[Any]) -> Room:
    outcomes = (
        Outcome((left, right), _side(winner), resigned)
        for (left, right), winner, resigned in json.loads(row.outcomes)
    )
    return Room(
        row.code,
        row.setup,
        (row.left_student, row.right_student),
        (row.left_name, row.right_name),
        tuple(row.moves.splitlines()),
        row.step,
        row.offer,
        _side(row.offered_by),
        row.number,
        tuple(outcomes),
    )


def _columns(room: Room) -> dict[str, object]:
    return {
        "moves": "\n".join(room.moves),
        "step": room.step,
        "left_student": room.students[Side.LEFT],
        "right_student": room.students[Side.RIGHT],
        "left_name": room.names[Side.LEFT],
        "right_name": room.names[Side.RIGHT],
        "offer": room.offer,
        "offered_by": None if room.offered_by is None else int(room.offered_by),
        "number": room.number,
        "outcomes": json.dumps(room.outcomes),
        "changed_at": time.time(),
    }
