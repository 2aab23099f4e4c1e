import subprocess
import sys
from pathlib import Path

import pytest

from qwars_widgets import EwlGame, PennyFlip, TiqTaqToe
from qwars_widgets.side_games.ewl import SPACES
from qwars_widgets.side_games.ewl_text import PRESETS
from tests.driving import Tab, open_app

LINKS = Path("tests/samples/side-game-links-format-1.txt").read_text().splitlines()


@pytest.mark.parametrize(("link", "words"), [line.split("\t") for line in LINKS])
def test_a_link_still_opens(link, words):
    tab = open_app(link)
    assert words in tab.text
    assert "damaged" in tab.go(link.split("state=")[0] + "state=x").alert


@pytest.mark.parametrize(
    ("game", "press"), [("penny", "Flip it"), ("ewl", "Q"), ("tiqtaqtoe", "3.")]
)
def test_the_address_follows_the_game(game, press):
    tab = open_app(f"view=games&game={game}")
    before = tab.address
    assert tab.press(press).address != before
    assert open_app(tab.address).text == tab.text


def test_bob_is_done_once_he_wins_whatever_alice_does():
    tab = Tab(PennyFlip("Win.", seat="bob")).send("set", value="first H")
    assert not tab.ticked
    assert tab.send("set", value="second H").ticked


def test_the_home_page_loads_none_of_them():
    script = (
        "import sys, qwars_widgets; qwars_widgets.App(); print('side_games' in "
        "str(list(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("table", PRESETS)
def test_after_its_best_reply_a_player_is_not_tempted(table, space):
    tab = Tab(EwlGame(table=table, space=space)).edit(θ="21").press("Player 2").press("Play it")
    assert tab.status.startswith("Payoffs")
    assert "2" not in tab.status.split("gains")[0].split("Pareto")[0].partition("since")[2]


def test_bad_input_leaves_the_game_as_it_was():
    tab = open_app("view=games&game=ewl").press("Q")
    before = tab.address
    assert "not unitary" in tab.type("[[1,1],[0,1]]", box="Strategy").status
    assert "Choose a larger space" in tab.type("iY", box="Strategy").status
    assert "no line for" in tab.press("Use this table", table="CC 1 1").status
    assert tab.address == before


def test_the_legal_moves_are_offered_for_the_squares_picked():
    tab = Tab(TiqTaqToe(moves=["0 1"]))
    assert tab.press("Square 4").texts(".qw-offered button") == ["Classical"]
    assert tab.press("Square 5").texts(".qw-offered button") == ["Superposition"]
    offered = set(tab.press("Square 0").texts(".qw-offered button"))
    assert {"Half-entangling", "Half-spinning, |−⟩ on 0", "Half-cancelling (game rule)"} <= offered
    assert "not a unitary operation" in tab.text
    assert "our reconstruction" in tab.text


def test_the_computer_s_reply_is_saved_with_the_step(reload):
    tab = Tab(TiqTaqToe("Play.", computer="O", stage=1)).type("4")
    tab.until(lambda: len(tab.log) == 2)
    reload()
    assert Tab(TiqTaqToe("Play.", computer="O", stage=1)).log == tab.log


def test_large_payoffs_keep_their_digits_and_a_slider_its_place():
    tab = Tab(EwlGame(table="CC 1000 1000\nCD 0 1004\nDC 1004 0\nDD 100.5 100.5", gamma=0))
    assert "The best is D, for 1004." in tab.text
    assert tab.edit(θ="64", α="32").find("[name=α]")[0]["value"] == "32"
