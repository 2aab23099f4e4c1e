from dataclasses import replace
from random import Random

import pytest

from qwars_widgets import Board
from qwars_widgets.engine.notation import read_placement
from qwars_widgets.engine.pauli import read_pauli, single
from qwars_widgets.exercises.exercise import Attempt, Exercise
from qwars_widgets.exercises.fields import read_target
from qwars_widgets.exercises.goals.duel.mate import Mate
from qwars_widgets.exercises.goals.duel.win import Win
from qwars_widgets.exercises.goals.pattern.pattern import make_pattern
from qwars_widgets.exercises.goals.predict.prediction import Prediction
from qwars_widgets.game.hand import Hand
from qwars_widgets.game.rules import Rules
from qwars_widgets.search.budget import Budget
from tests.exercises import naive
from tests.oracles import all_paulis, random_moves, random_pauli, stim_frame


def search(exercise):
    return exercise.goal.search(exercise, Budget())


def board(size, gates):
    return Board(*size).place(*gates)._circuit


@pytest.mark.parametrize(
    ("names", "signed"),
    [("H CX MR MZ SWAP", False), ("H S CX CZ Z", True), ("H T CX", False)],
)
def test_shortest_patterns_and_their_number_are_those_found_by_trying_everything(names, signed):
    random, lengths = Random(names), set()
    for _ in range(30):
        size = random.choice([(2, 3), (3, 2)])
        gates = random_moves(random, *size, names.split(), fill=0.25)
        hand = {name: random.randint(1, 2) for name in random.sample(names.split(), 2)}
        armies = [random_pauli(random, size[0]) for _ in range(random.choice([1, 1, 2]))]
        built = [move for move in gates if move[0] != "T"]
        for _ in range(3):
            options = naive.legal(size, built, {**hand, "T": 0})
            built += random.sample([*options] or [None], 1)
            built = [move for move in built if move]
        targets = [random.choice("+-") * signed + stim_frame(army, built)[0] for army in armies]
        pairs = list(zip(armies, targets, strict=True))
        goal = make_pattern(
            [read_pauli(army, size[0]) for army in armies],
            [read_target(target, size[0]) for target in targets],
        )
        found = search(Exercise(board(size, gates), goal, Hand.of(hand)))
        expected = naive.shortest_sets(
            size, gates, hand, lambda built, p=pairs: all(naive.arrives_as(*e, built) for e in p)
        )
        assert (found.number if found else 0) == len(expected)
        assert not found or frozenset(found.example) in expected
        lengths.add(found and found.length)
    assert {None, 1} < lengths


def random_duel(random, names):
    size = random.choice([(2, 3), (3, 2), (3, 3)])
    gates = random_moves(random, *size, names, fill=0.35)
    while naive.lead(
        armies := (random_pauli(random, size[0]), random_pauli(random, size[0])), frozenset(gates)
    ) not in (0, -1, -2):
        pass
    hands = tuple({name: random.choice([1, 9]) for name in random.sample(names, 2)} for _ in "LR")
    return size, armies, gates, hands


STANDARD = {"adjacent": True, "edges": False}


@pytest.mark.parametrize("names", ["H CX MR S", "H CX T"])
def test_wins_are_those_found_by_trying_everything(names):
    random, lengths = Random(names), set()
    for _ in range(12 if "T" in names else 40):
        size, armies, gates, (hand, _) = random_duel(random, names.split())
        found = search(Exercise(board(size, gates), Win(armies, 2), Hand.of(hand), Rules()))
        expected = naive.shortest_sets(
            size,
            gates,
            hand,
            lambda built, a=armies: naive.lead(a, frozenset(built)) > 0,
            2,
            **STANDARD,
        )
        assert (found.number if found else 0) == len(expected)
        assert not found or {move.replace("M ", "MR ") for move in found.example} in expected
        lengths.add(found and found.length)
    assert {None, 1} <= lengths


def test_mates_and_the_defence_are_those_of_a_plain_minimax():
    random, lengths = Random(4), set()
    for _ in range(150):
        size, armies, gates, hands = random_duel(random, ["H", "CX", "MR", "CZ"])
        goal = Mate(armies, 3, Hand.of(hands[1]))
        exercise = Exercise(board(size, gates), goal, Hand.of(hands[0]), Rules())
        found = search(exercise)
        by_length = (
            (n, set(naive.keys(size, armies, gates, hands, n, **STANDARD)) - {"pass"})
            for n in (1, 2, 3)
        )
        length, keys = next((entry for entry in by_length if entry[1]), (None, ()))
        assert (found and found.length, found.number if found else 0) == (length, len(keys))
        lengths.add(length)
        if length in (2, 3):
            goal = replace(goal, moves=length)
            for move in naive.legal(size, gates, hands[0], **STANDARD):
                defended = goal.defend(Attempt.at(exercise).play(read_placement(move)))
                assert defended.refuted == (move not in keys)
                reply = [str(placed) for placed in defended.replies[:1] if placed]
                left = naive.spent(hands[0], move)
                right = naive.spent(hands[1], reply[0]) if reply else hands[1]
                after = size, armies, [*gates, move, *reply], (left, right), length - 1
                assert any(naive.keys(*after, **STANDARD)) == (move in keys)
    assert lengths == {None, 1, 2, 3}


def test_every_army_that_could_have_set_out_is_accepted():
    random, numbers = Random(1), set()
    for _ in range(40):
        gates = random_moves(random, 2, 3, ["H", "CX", "S", "MZ", "MR"], fill=0.6)
        target, circuit = random_pauli(random, 2), board((2, 3), gates)
        goal = Prediction(replace(single(target), signed=False), "in")
        right = [army for army in all_paulis(2) if stim_frame(army, gates)[0] == target]
        assert [army for army in all_paulis(2) if not goal.mistake(circuit, army)] == right
        found = search(Exercise(circuit, goal))
        assert (found.number if found else 0) == len(right)
        assert not found or found.example[0] in right
        numbers.add(len(right))
    assert {0, 1, 2} < numbers


@pytest.mark.parametrize(("army", "syndrome"), [("XII", "10"), ("IXI", "11"), ("IIX", "01")])
def test_the_repetition_code_s_syndromes(army, syndrome):
    goal = Prediction(replace(single(army), signed=False), "syndrome", ("ZZI", "IZZ"))
    circuit = board((3, 1), [])
    assert search(Exercise(circuit, goal)).example == (syndrome,)
    assert goal.mistake(circuit, " ".join(syndrome)) is None
    assert f"arrives as {army}, which clashes with" in goal.mistake(circuit, "00")
