from random import Random

import pytest

from qwars_widgets.game.presets import preset_setup
from qwars_widgets.game.state import Game
from qwars_widgets.search import advice
from qwars_widgets.search.levels import LEVELS, computer_move
from qwars_widgets.search.mirror import MIRROR_TRIALS, mirror_move
from qwars_widgets.search.packing import pack
from qwars_widgets.search.playouts import tree_search
from tests.game.test_random_games import random_setup
from tests.oracles import stim_points
from tests.search.test_solver import minimax, one_crossing_game


@pytest.fixture(autouse=True)
def _compiled():
    assert advice.warm_up().wait(300)


@pytest.mark.parametrize("seed", range(40))
def test_every_level_plays_legal_moves_under_any_variants(seed, monkeypatch):
    monkeypatch.setattr(advice, "_SECONDS", 0.02)
    random = Random(seed)
    game = Game.start(random_setup(random))
    while not game.over:
        move = computer_move(game, random.choice(list(LEVELS)), random)
        assert move in game.legal_moves()
        game = game.play(move)


@pytest.mark.parametrize("seed", range(10))
def test_the_strongest_level_ends_perfectly(seed):
    game = one_crossing_game(Random(seed), 2, 2)[0].after_forced_passes()
    value, best = minimax(game, iter(range(1, 10**6)))
    found = advice.advise(game, Random(0))
    assert found.proven == value
    assert str(found.move) in best


def test_the_computer_s_army_does_not_depend_on_the_secret_one():
    start = Game.start(preset_setup("ambush", seed=1))
    chosen = {
        computer_move(start.play(f"army {army}"), 4, Random(0))
        for army in ("YYYII", "XXXXY", "IZZYY")
    }
    assert len(chosen) == 1


@pytest.mark.parametrize("seed", range(20))
def test_mirroring_draws_with_equal_armies_whatever_is_played(seed):
    random, game = Random(seed), Game.start(MIRROR_TRIALS["Equal armies"].setup())
    while not game.over:
        game = game.play(random.choice(game.legal_moves()))
        game = game.play(mirror_move(game, random))
    left, right = stim_points(game.armies, [str(move) for _, move in game.record])
    assert left == right


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_search_is_the_same_with_and_without_numba(seed):
    """So level 3 has its measured strength in a browser too."""
    game = Game.start(preset_setup("standard", seed))
    packed, free = pack(game)[0], 2 ** len(game.circuit.free) - 1
    plain = tree_search.py_func(packed, free, 300, seed + 1)
    assert [list(each) for each in tree_search(packed.as_arrays(), free, 300, seed + 1)] == list(
        plain
    )
    assert sum(plain[0]) > 300
