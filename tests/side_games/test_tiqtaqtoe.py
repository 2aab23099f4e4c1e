from collections import Counter
from functools import reduce
from math import sqrt
from random import Random

import pytest

from qwars_widgets import QwarsError
from qwars_widgets.side_games.dice import is_entangled, occupancy, skewed
from qwars_widgets.side_games.tiqtaqtoe import TiqGame, TiqPosition, read_move
from qwars_widgets.side_games.tiqtaqtoe_search import best_move, move_value

R = sqrt(0.5)
ENDGAME = "XXOX·OOX·"


def played(*moves, start=None, seed="s"):
    return reduce(TiqGame.play, moves, TiqGame(seed, (start or TiqPosition(),)))


def state(*moves, mover="X"):
    """The group of square 0."""
    return played(*moves, start=TiqPosition(mover=mover)).now.states[0]


def exact(chances):
    return pytest.approx(chances, abs=1e-9)


def given(chances, keep):
    kept = {symbols: chance for symbols, chance in chances.items() if keep(symbols)}
    return {symbols: chance / sum(kept.values()) for symbols, chance in kept.items()}


@pytest.mark.parametrize(
    ("moves", "standard", "skew"),
    [
        (["0"], {"X": 1}, {"X": 0.5, "O": 0.5}),
        (["0", "entangle 0 1"], {"XO": 0.5, "OX": 0.5}, {"XO": 0.5, "OX": 0.5}),
        (["0", "spin 0 1 +-"], dict.fromkeys(["XX", "XO", "OX", "OO"], 0.25), {"XO": 1}),
        (["0", "spin 0 1 -+"], dict.fromkeys(["XX", "XO", "OX", "OO"], 0.25), {"OX": 1}),
        (["0", "cancel 0 1"], {"·X": 0.5, "·O": 0.5}, {"·O": 1}),
    ],
)
def test_the_moves_on_a_classical_piece(moves, standard, skew):
    assert (state(*moves).chances(), skewed(state(*moves)).chances()) == (
        exact(standard),
        exact(skew),
    )


def test_only_entangled_squares_are_linked():
    linked = [is_entangled(state("0", f"{kind} 0 1"), 0) for kind in ("entangle", "spin", "cancel")]
    assert linked == [True, False, False]
    assert is_entangled(state("0 1"), 0)


def test_half_entangling_and_half_spinning():
    assert state("0 2", "entangle 0 1").chances() == exact(
        dict.fromkeys(["XO·", "OX·", "O·X", "·OX"], 0.25)
    )
    spun = state("0 2", "spin 0 1").chances(lambda s: "pair" if s[2] == "·" else s)
    assert spun == exact({"pair": 0.5, "O·X": 0.25, "·OX": 0.25})


@pytest.mark.parametrize(("piece", "canceller"), ["XO", "OX"])
def test_half_cancelling(piece, canceller):
    half = state("0 2", "cancel 0 1", mover=piece)
    chances = half.chances()
    assert sum(amplitude**2 for _, amplitude in half.terms) == exact(2 - R)
    assert chances[f"{piece}··"] == exact((0.75 - R) / (2 - R))
    assert (f"{chances[f'{piece}··']:.2%}", f"{chances[f'··{piece}']:.2%}") == ("3.32%", "38.67%")
    success = given(chances, lambda symbols: symbols[0] == "·")
    assert success == exact({f"·{piece}·": 0.2, f"·{canceller}·": 0.4, f"··{piece}": 0.4})
    assert half.given("·#·").chances() == exact({piece: 1 / 3, canceller: 2 / 3})
    assert skewed(half.given("·#·")).chances()[canceller] == exact(0.5 + sqrt(2) / 3)


def test_a_double_half_cancel():
    both = state("0 2", "cancel 0 1", "8", "cancel 2 3")
    places = both.chances(occupancy)
    assert f"{places['#···'] + places['··#·']:.2%}" == "5.41%"
    assert given(places, lambda p: p[0] == p[2] == "·") == exact({"·#··": 0.5, "···#": 0.5})
    for pattern in ("·#··", "···#"):
        assert both.given(pattern).chances() == exact({"X": 1 / 3, "O": 2 / 3})
        assert f"{skewed(both.given(pattern)).chances()['O']:.2%}" == "97.14%"


def results(position, *moves):
    """The odds of each result after those moves, with any last square taken classically."""
    if position.result is not None:
        return Counter({position.result: 1})
    move, *rest = moves or ["standard" if position.found else str(position.open[0])]
    total = Counter()
    for chance, after in position.outcomes(read_move(move)):
        total.update({result: chance * odds for result, odds in results(after, *rest).items()})
    return total


def test_the_published_endgames():
    o_first, x_first = TiqPosition(ENDGAME, "O"), TiqPosition(ENDGAME, "X")
    assert results(o_first, "4 8") == exact({0: 1})
    assert results(x_first, "4", "entangle 4 8") == exact({0: 0.5, 0.5: 0.5})
    assert results(x_first, "4 8") == exact({0: 0.5, 1: 0.5})
    assert results(x_first, "4", "cancel 4 8", "skew") == exact({0: 1})


@pytest.mark.parametrize("seed", range(5))
def test_the_computer_finds_the_best_move_in_both(seed):
    for mover, score in (("O", 0), ("X", 0.5)):
        position = TiqPosition(ENDGAME, mover)
        move = best_move(position, Random(seed))
        assert (str(move), move_value(position, move)) == ("superposition 4 8", exact(score))
    answered = played("4", start=TiqPosition(ENDGAME)).now
    assert move_value(answered, best_move(answered, Random(seed))) == exact(0)


def test_random_games_end_with_odds_that_sum_to_one():
    seen = set()
    for seed in range(150):
        random, game = Random(seed), TiqGame(str(seed), (TiqPosition(stage=1 + seed % 4),))
        while game.now.result is None:
            before, move = game.now, random.choice(game.now.moves())
            game = game.play(str(move))
            assert sum(chance for chance, _ in before.outcomes(move)) == exact(1)
            assert all(len(s.squares) <= 4 for s in game.now.states)
            assert all(
                old in ("·", new) for old, new in zip(before.marks, game.now.marks, strict=True)
            )
            assert (game.now.marks != before.marks) == bool(before.found)
            assert (game.now.mover == before.mover) == bool(game.now.found)
        assert played(*game.moves, start=game.positions[0], seed=str(seed)) == game
        seen |= {(game.now.stage, move.kind) for move in game.moves}
    assert Counter(stage for stage, _ in seen) == {1: 3, 2: 4, 3: 6, 4: 7}


def test_more_lines_wins_and_equal_counts_draw():
    boards = ("XXXOOO···", "XXXXOOXOO", "OOO·X·X··", "XOXXOOOXX", "X········")
    assert [TiqPosition(marks).result for marks in boards] == [0.5, 1, 0, 0.5, None]


def test_an_observation_cannot_be_undone():
    game = played("0 1", "2 3", "4 5", "6 7")
    assert game.undo() == played("0 1", "2 3", "4 5")
    observed = game.play("8")
    assert (len(observed.now.open), observed.undo()) == (4, observed)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["0", "0"], "not open"),
        (["0", "1", "cancel 0 2"], "no target"),
        (["0", "spin 0 1", "cancel 1 2"], "no target"),
        (["skew"], "once no square is open"),
        (["9"], "not a move"),
        (["4 4"], "not a move"),
    ],
)
def test_a_refused_move_names_the_cause(moves, cause):
    with pytest.raises(QwarsError, match=cause):
        played(*moves)
