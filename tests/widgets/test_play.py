from concurrent.futures import wait
from dataclasses import replace
from random import Random

import pytest

from qwars_widgets.game.presets import preset_setup
from qwars_widgets.game.recipe import Recipe
from qwars_widgets.game.rules import Rules, Side
from qwars_widgets.game.state import Game
from qwars_widgets.search import advice
from qwars_widgets.search.review import judge
from qwars_widgets.widgets.opponent import Computer
from qwars_widgets.widgets.play import PlayView
from qwars_widgets.widgets.review import ReviewView
from qwars_widgets.widgets.table import Options
from tests.widgets.test_panels import act


def view_of(setup, *moves, computer=None):
    view = PlayView(Game.start(setup), None, Options(), lambda: None, lambda _: None, computer)
    act(view, "shown", pixels=300, calm=True)
    for move in moves:
        act(view, "move", text=move)
    return view


def let_it_think(view):
    wait([view._thought[1]])
    return act(view, "nudged")


@pytest.mark.parametrize("action", ["evolve", "forward", "back", "hint"])
def test_no_control_shows_a_secret_army(action):
    view = view_of(Recipe(rules=Rules(army_budget=6)).setup(), "army YXZYI")
    assert "YXZYI" not in act(view, action)
    assert view._shown_scene().trails[0].start.pauli == "IIIII"


def test_the_preview_leaves_out_a_gate_that_is_being_removed():
    setup = Recipe(2, 2, ("XI", "IX"), rules=Rules(removals=1, max_turns=9)).setup()
    view = view_of(setup, "CX a0 a1", "CX b0 b1")
    assert view._shown_scene().trails[0].end.pauli == "XI"
    act(view, "drop", cell=[0, 0])
    assert view._shown_scene().trails[0].end.pauli == "XX"
    act(view, "pick", value="CX")
    assert "CX a0 a1 can&#39;t go straight back" in act(view, "drop", cell=[0, 0])


def test_the_computer_replies_and_undo_takes_back_both_moves():
    view = view_of(preset_setup("classic"), "H a0", computer=Computer(Side.RIGHT, 2))
    assert "still thinking" in act(view, "move", text="H b0")
    let_it_think(view)
    assert [side for side, _ in view._game.record] == [Side.LEFT, Side.RIGHT]
    act(view, "undo")
    assert view._game.record == ()
    act(view, "redo")
    assert len(view._game.record) == 2


def test_a_reply_to_a_move_that_was_undone_is_dropped():
    view = view_of(preset_setup("classic"), "H a0", computer=Computer(Side.RIGHT, 1))
    thought = view._thought[1]
    act(view, "undo")
    wait([thought], timeout=0 if thought.cancelled() else None)
    act(view, "nudged")
    assert view._game.record == ()


TINY = Recipe(2, 1, ("XI", "IX")).setup()


def test_a_hint_says_what_the_move_does_to_each_army():
    view = view_of(TINY)
    act(view, "hint")
    html = let_it_think(view)
    assert "CX a0 a1 turns Left’s army from XI into XX (1 → 2 points), and leaves Right’s" in html
    assert "Proven: with perfect play, Left wins by 1." in html


def test_a_review_finds_the_move_that_threw_the_game_away():
    review = ReviewView(Game.start(TINY).play("CX a1 a0"), Options(), {"view": "play"})
    wait(review._searches)
    html = act(review, "nudged")
    assert "1. Left played CX a1 a0" in html
    assert "That changed things. Proven: with perfect play, Right wins by 1." in html
    assert "</b>CX a0 a1 turns" in html


def test_neither_save_nor_undo_gives_away_the_computer_s_army():
    view = view_of(preset_setup("ambush", seed=3), computer=Computer(Side.LEFT, 1))
    let_it_think(view)
    assert not view._can_undo
    assert "would show the secret army" in act(view, "save")
    act(view, "move", text="army XXXXY")
    assert "The armies are" in let_it_think(view)
    act(view, "undo")
    assert view._game.armies == ("", "")


def test_a_review_does_not_blame_the_best_move_for_a_swing_between_shallow_searches(monkeypatch):
    monkeypatch.setattr(advice, "_EXACT_CELLS_IN_GENERAL", 0)
    game = Game.start(replace(TINY, rules=Rules(score_every=1)))
    best, worst = (judge(game, game.read(move), Random(0)) for move in ("CX a0 a1", "CX a1 a0"))
    assert (best.regret, str(worst.move)) == (0, "CX a0 a1")
    assert worst.regret > 0.35
