import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from qwars_widgets.engine.errors import QwarsError
from qwars_widgets.game.presets import preset_setup
from qwars_widgets.game.rules import Side
from qwars_widgets.game.state import Game
from qwars_widgets.rooms import codes, lobby
from qwars_widgets.rooms.room import REMATCH, UNDO, Outcome
from qwars_widgets.store import sqlite_file
from qwars_widgets.store.database import Database
from qwars_widgets.store.room_rows import StoredRooms
from tests.store.students import SAMPLES, kernel, sql


def make(preset="classic", students=("ada", "bob"), moves=()):
    with Database().writing() as connection:
        setup = preset_setup(preset, 1)
        return lobby.create_room(StoredRooms(connection), setup, students, moves=moves)


def read(code):
    with Database().reading() as connection:
        return lobby.read_room(StoredRooms(connection), code)


def change(code, act):
    with Database().writing() as connection:
        return lobby.change_room(StoredRooms(connection), code, act)


def at_once(code, acts):
    """How many of the acts went through, each on a connection of its own."""
    start = Barrier(len(acts))

    def attempt(act):
        start.wait()
        try:
            return bool(change(code, act))
        except QwarsError:
            return False

    with ThreadPoolExecutor(len(acts)) as pool:
        return sum(pool.map(attempt, acts))


def test_moves_sent_at_once_apply_once_even_when_the_mover_has_two_turns(monkeypatch):
    monkeypatch.setattr(sqlite_file, "WAIT_SECONDS", 60)
    code = make("upheaval", moves=["H a0"])
    acts = [lambda room, wire=wire: room.played("bob", f"H b{wire}", 0) for wire in range(4)]
    assert at_once(code, acts) == 1
    assert len(read(code).moves) == 2
    assert read(code).game.mover is Side.RIGHT


def test_one_of_several_visitors_takes_the_free_seat_and_keeps_it(monkeypatch):
    monkeypatch.setattr(sqlite_file, "WAIT_SECONDS", 60)
    code = make(students=(None, "ada"))
    assert change(code, lambda room: room.joined("ada")).students == (None, "ada")
    at_once(code, [lambda room, name=name: room.joined(name) for name in "xyz"])
    seated = read(code).students
    assert seated in [(name, "ada") for name in "xyz"]
    assert change(code, lambda room: room.joined("late")).students == seated


def test_a_refused_act_names_its_cause_and_changes_nothing():
    code = make(moves=["H a0"])
    before = read(code)
    for cause, act in {
        "Right’s turn": lambda room: room.played("ada", "H b0", 0),
        "watching": lambda room: room.played("eve", "H b0", 0),
        "are watching": lambda room: room.resigned(None),
        "moved on": lambda room: room.played("bob", "H b0", 1),
        "a0": lambda room: room.played("bob", "H a0", 0),
        "no move to take back": lambda room: room.offered("bob", UNDO, 0),
        "Finish this game": lambda room: room.offered("bob", REMATCH, 0),
        "not asking": lambda room: room.offered("ada", UNDO, 0).accepted("ada", 0),
    }.items():
        with pytest.raises(QwarsError, match=cause):
            change(code, act)
    assert read(code) == before


def test_an_agreed_undo_takes_back_the_reply_too_and_outdates_every_screen():
    code = make(moves=["H a0", "H a1", "H a2", "H a3"])
    change(code, lambda room: room.offered("ada", UNDO, 0))
    assert len(read(code).moves) == 4
    change(code, lambda room: room.accepted("bob", 0))
    assert (read(code).moves, read(code).offer) == (("H a0", "H a1"), None)
    with pytest.raises(QwarsError, match="moved on"):
        change(code, lambda room: room.played("ada", "H b0", 0))


def test_results_outlast_a_rematch_which_exchanges_the_seats():
    code = make()
    change(code, lambda room: room.resigned("ada"))
    with pytest.raises(QwarsError, match="over"):
        change(code, lambda room: room.played("ada", "H a0", 0))
    for student in ("ada", "ada", "bob"):
        change(code, lambda room, student=student: room.offered(student, REMATCH, 0))
    with Database().reading() as connection:
        [room] = StoredRooms(connection).read_all([code, "00000000"]).values()
    assert (room.students, room.names) == (("bob", "ada"), ("Player 2", "Player 1"))
    assert (room.outcome, room.outcomes) == (None, (Outcome((0, 0), Side.RIGHT, True),))


def test_an_old_room_closes_and_is_deleted_when_another_is_made(monkeypatch):
    old, used, now = make(), make(), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 29 * 86400)
    change(used, lambda room: room.played("ada", "H a0", 0))
    monkeypatch.setattr(time, "time", lambda: now + 31 * 86400)
    with pytest.raises(QwarsError, match=f"no room {old[:4]}-{old[4:]}.* 30 days"):
        read(old)
    make()
    with Database().reading() as connection:
        assert list(StoredRooms(connection).read_all([old, used])) == [used]


def test_an_invitation_carries_the_game_so_far_and_leaves_a_seat_free():
    game = Game.start(preset_setup("classic")).play("H a0")
    with Database().writing() as connection:
        code = lobby.invite(StoredRooms(connection), game, "ada", Side.RIGHT)
    assert (read(code).students, read(code).moves) == ((None, "ada"), ("H a0",))


def test_the_match_score_follows_each_player_from_seat_to_seat():
    room = read(make())
    for loser in ("ada", "ada", "bob"):
        room = room.resigned(loser)
        room = room.offered("ada", REMATCH, room.step).accepted("bob", room.step)
    assert room.students == ("bob", "ada")
    assert [room.match_score(side) for side in Side] == [(2, 0), (1, 0)]


def test_a_committed_move_outlives_its_kernel():
    code = make()
    script = """
from qwars_widgets.rooms.lobby import change_room
from qwars_widgets.store import database, room_rows
with database.Database().writing() as connection:
    rows = room_rows.StoredRooms(connection)
    change_room(rows, sys.argv[1], lambda room: room.played("ada", "H a0", 0))
with database.Database().writing() as connection:
    rows = room_rows.StoredRooms(connection)
    change_room(rows, sys.argv[1], lambda room: room.played("bob", "H a1", 1))
    print(flush=True)
    sys.stdin.readline()
"""
    with kernel(script, code) as process:
        process.stdout.readline()
        process.kill()
    assert change(code, lambda room: room.played("bob", "H b1", 1)).moves == ("H a0", "H b1")


def test_the_sample_of_format_3_opens_whole(path, monkeypatch):
    sql(path, (SAMPLES / "database-format-3.sql").read_text(encoding="utf-8"))
    monkeypatch.setattr(lobby, "KEPT_DAYS", 10**6)
    room = read("K7Q42MXB")
    assert (room.students, room.number, room.offer) == (("bob", "ada"), 2, UNDO)
    assert room.outcomes == (Outcome((0, 0), Side.RIGHT, True),)
    assert [str(move) for _, move in room.game.record] == ["CX a0 a1", "H b0"]


@pytest.mark.parametrize("typed", ["", "K7Q4", "K7Q4-2MXU", "K7Q4-2MXB-1", "<b>é\0"])
def test_what_is_not_a_code_is_refused(typed, path):
    with pytest.raises(QwarsError, match="A code has 8 letters and digits"):
        codes.read_code(typed)
