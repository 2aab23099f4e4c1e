import asyncio
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from qwars_widgets import App
from qwars_widgets.game.presets import PRESETS, preset_setup
from qwars_widgets.game.state import Game
from qwars_widgets.store import sqlite_file
from qwars_widgets.widgets import watching
from qwars_widgets.widgets.sharing import share_link, sharing
from tests.widgets.test_panels import act

pytestmark = pytest.mark.usefixtures("database")
PAGE = "http://127.0.0.1:8866/"


@pytest.fixture(autouse=True)
def closed_pages(monkeypatch):
    """No panel goes on reading once its test's database has gone."""
    bells, make = [], watching._Bell
    monkeypatch.setattr(watching, "_Bell", lambda ring: bells.append(make(ring)) or bells[-1])
    yield
    for bell in bells:
        bell.stop()


def page(who, address):
    app = App()
    act(app, "hello", token=who * 48)
    act(app, "go", value=address)
    return app


def view(who, address):
    shown = page(who, address)._held
    act(shown, "shown", pixels=200, calm=True)
    act(shown, "pulse", page=PAGE)
    return shown


def table(preset="classic", people="ab"):
    host = view("a", f"?view=room&invite=left&preset={preset}&seed=1")
    return host, *(view(who, f"?room={host._room.code}") for who in people[1:])


def in_a_loop(coroutine):
    """After the browser tests, Playwright's loop is still running on this thread."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


def look(*views):
    for each in views:
        each._woken()
    return views[0]._html


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_plays_to_the_same_end_as_at_one_screen(preset):
    views, random = table(preset, "abc"), Random(3)
    game = Game.start(preset_setup(preset, 1))
    while not game.over:
        move = random.choice(game.legal_moves())
        look(views[game.mover])
        act(views[game.mover], "move", text=str(move))
        game = game.play(move).after_forced_passes()
    look(*views)
    assert [each._game for each in views] == [game] * 3
    assert [each._scene().flipped for each in views] == [False, True, False]
    assert [">Rematch<" in each._html for each in views] == [True, True, False]


def test_what_others_are_sent_does_not_depend_on_a_secret_army():
    def sent(army):
        host, *others = table("ambush", "abc")
        act(host, "move", text=f"army {army}")
        assert f"Your army is {army}" in host._html
        told = []
        for other in others:
            other.send = told.append
            look(other)
            for action in ("evolve", "back", "forward", "save", "undo", "hint", "redo", "resign"):
                html = re.sub(r'data-widget="\w+"|<div class="qw-sharing.*', "", act(other, action))
                told += [re.sub(r"room \w{4}-\w{4}", "", html), other._shown_scene()]
        assert army not in str(told)
        return told

    assert sent("YXZYI") == sent("IZYYX")


def test_an_army_that_has_been_seen_cannot_be_taken_back():
    host, guest = table("ambush")
    act(host, "move", text="army YXZYI")
    look(guest)
    assert "The armies are YXZYI and IZYYX" in act(guest, "move", text="army IZYYX")
    assert "no move to take back" in act(guest, "undo")


def test_a_double_click_applies_once_when_the_same_player_moves_again():
    host, guest = table("upheaval")
    act(host, "move", text="H a0")
    look(guest)
    act(guest, "move", text="H b0", seen="1")
    assert "moved on" in act(guest, "move", text="H b1", seen="1")
    assert guest._room.moves == ("H a0", "H b0")


def test_a_move_that_cannot_be_stored_is_not_shown(database, monkeypatch):
    monkeypatch.setattr(sqlite_file, "WAIT_SECONDS", 0.05)
    host, _ = table()
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "the database is locked" in act(host, "move", text="H c2")
    assert "Left: H c2" not in host._html
    assert "Left: H c2" in act(host, "move", text="H c2")


def test_undo_and_resigning_as_each_player_sees_them():
    host, guest = table()
    act(host, "move", text="H c2")
    assert "You have asked to take back" in act(host, "undo")
    assert "Player 1 asks to take back" in look(guest)
    act(guest, "decline")
    assert "You have asked" not in look(host)
    assert "Your request was declined" in look(host)
    act(host, "undo")
    act(guest, "accept")
    assert "Left: H c2" not in look(host)
    assert "Give up this game?" in act(host, "resigning", value="1")
    act(host, "resign")
    assert "Left resigned, so Right wins." in look(guest)
    act(guest, "rematch")
    assert "You: 0 won" in act(host, "accept")
    assert host._scene().flipped


def test_a_player_who_leaves_is_away_and_has_the_seat_on_returning():
    host, guest = table()
    assert "is away" not in look(host)
    guest._leave()
    assert "Player 2 is away" in look(host)
    assert view("c", f"?room={host._room.code}")._seat is None
    assert view("b", f"?room={host._room.code.lower()}")._seat == 1
    assert "is away" not in look(host)


def test_a_move_wakes_the_other_panel_without_polling(monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 600)

    async def play():
        host, guest = table()
        await asyncio.sleep(0.1)
        act(host, "move", text="H c2")
        async with asyncio.timeout(60):
            while "Left: H c2" not in guest._html:
                await asyncio.sleep(0.01)

    in_a_loop(play())


def test_a_wrong_code_gets_a_message_and_a_form():
    app = page("a", "?room=0000-0000")
    assert "There is no room 0000-0000" in app._held._html
    assert "“&lt;b&gt;” is not a code" in act(app._held, "join", text="<b>")
    host, _ = table()
    act(app._held, "join", text=f" {host._room.code.lower()} ")
    assert app._query["room"] == host._room.code


def test_an_invitation_carries_the_game_but_not_an_army_for_the_guest():
    app = page("a", "?view=play&preset=classic")
    act(app._play, "move", text="H c2")
    act(app._play, "invite")
    assert (app._held._room.moves, list(app._query)) == (("H c2",), ["room"])
    act(app, "go", value="?view=play&preset=ambush&computer=left")
    app._play._history.add(app._play._game.play("army YXZYI"))
    act(app._play, "invite")
    assert (app._held._room.moves, app._held._seat) == ((), 1)


@pytest.mark.parametrize(
    ("public", "link"),
    [
        ("", PAGE),
        ("http://laptop.test:8866/", "http://laptop.test:8866/"),
        ("/hub/user-redirect/", f"{PAGE}hub/user-redirect/"),
    ],
)
def test_the_link_uses_the_public_address_if_there_is_one(monkeypatch, public, link):
    monkeypatch.setenv("QWARS_PUBLIC_URL", public)
    assert share_link("room", "K7Q42MXB", PAGE) == f"{link}?room=K7Q42MXB"
    assert ("this machine only" in sharing("room", "K7Q42MXB", PAGE)) == ("127.0.0.1" in link)


def test_a_panel_whose_page_has_gone_stops_listening_until_the_next_pulse(monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.01)

    async def play():
        host, guest = table()
        monkeypatch.setattr(watching, "monotonic", lambda: float("inf"))
        guest._bell._thread.join(60)
        assert not guest._bell._thread.is_alive()
        act(host, "move", text="H c2")
        await asyncio.sleep(0.05)
        assert "Left: H c2" not in guest._html
        assert "Left: H c2" in act(guest, "pulse")

    in_a_loop(play())
