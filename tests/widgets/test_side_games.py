import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from qwars_widgets import App, EwlGame, TiqTaqToe
from qwars_widgets.side_games.ewl import SPACES
from qwars_widgets.side_games.ewl_text import PRESETS
from tests.widgets.test_panels import act

LINKS = Path("tests/samples/side-game-links-format-1.txt").read_text().splitlines()


@pytest.mark.parametrize(("link", "words"), [line.split("\t") for line in LINKS])
def test_a_link_still_opens(link, words):
    app = App()
    act(app, "go", value=link)
    assert words in unescape(app._held._html)
    assert "damaged" in act(app, "go", value=link.split("state=")[0] + "state=x")


def test_the_home_page_loads_none_of_them():
    script = (
        "import sys, qwars_widgets; qwars_widgets.App(); print('side_games' in "
        "str(list(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("table", PRESETS)
def test_after_its_best_reply_a_player_is_not_tempted(table, space):
    game = EwlGame(table=table, space=space)
    act(game, "angles", θ="21")
    act(game, "player", value="1")
    tempted = act(game, "reply").split('role="status">')[1].split("gains")[0].split("Pareto")[0]
    assert not game._refusal
    assert "2" not in tempted.partition("since")[2]


def test_bad_input_leaves_the_game_as_it_was():
    game = EwlGame(strategies=["Q", "D"])
    before = game._answer()
    assert "not unitary" in act(game, "strategy", text="[[1,1],[0,1]]")
    assert "Choose a larger space" in act(game, "strategy", text="iY")
    assert "no line for" in act(game, "preset", table="CC 1 1")
    assert game._answer() == before


def test_the_legal_moves_are_offered_for_the_squares_picked():
    game = TiqTaqToe(moves=["0 1"])
    assert "Classical" in act(game, "square", value="4")
    assert "Superposition</button>" in act(game, "square", value="5")
    html = act(game, "square", value="0")
    for name in ("Half-entangling", "Half-spinning, |−⟩ on 0", "Half-cancelling (game rule)"):
        assert f">{name}<" in html
    assert "not a unitary operation" in html
    assert "our reconstruction" in html


def test_large_payoffs_keep_their_digits_and_a_slider_its_place():
    game = EwlGame(table="CC 1000 1000\nCD 0 1004\nDC 1004 0\nDD 100.5 100.5", gamma=0)
    assert "The best is D, for 1004." in game._html
    assert 'name="α" min="0" max="32" value="32"' in act(game, "angles", θ="64", α="32")
