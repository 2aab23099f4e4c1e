from dataclasses import replace
from random import Random

from qwars_widgets.game.recipe import Recipe
from qwars_widgets.game.rules import Rules
from qwars_widgets.game.state import Game
from qwars_widgets.search import advice
from qwars_widgets.search.review import judge

TINY = Recipe(2, 1, ("XI", "IX")).setup()


def test_a_review_does_not_blame_the_best_move_for_a_swing_between_shallow_searches(monkeypatch):
    monkeypatch.setattr(advice, "_EXACT_CELLS_IN_GENERAL", 0)
    game = Game.start(replace(TINY, rules=Rules(score_every=1)))
    best, worst = (judge(game, game.read(move), Random(0)) for move in ("CX a0 a1", "CX a1 a0"))
    assert (best.regret, str(worst.move)) == (0, "CX a0 a1")
    assert worst.regret > 0.35
