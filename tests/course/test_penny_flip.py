from fractions import Fraction
from itertools import product

import numpy as np
from qiskit.quantum_info import DensityMatrix, Kraus

from tests.course.answers import builds, gate, ket, march, predicted, row, seeded_unitary
from tests.course.reading import NUMBERS, Lesson

LESSON = Lesson("penny-flip")
PAULIS = ["ID", "X", "Y", "Z"]
HOW_OFTEN = {0: "Never", 0.5: "Half the time", 1: "Always"}


def heads(*moves):
    state = DensityMatrix.from_label("0")
    for move in moves:
        state = state.evolve(gate(move) if isinstance(move, str) else move)
    return round(state.probabilities()[0], 9)


def test_the_classical_penny_is_fair():
    pairs = product(PAULIS[:2], repeat=2)
    best = max((heads(first, last) + heads(first, "X", last)) / 2 for first, last in pairs)
    assert LESSON["penny-fair-game"].right_choices() == [HOW_OFTEN[best]]


def test_a_flip_does_nothing_to_plus():
    step = LESSON["penny-which-state"]
    (state,) = (f"|{label}⟩" for label in "01+-" if ket(label, "X") == f"|{label}⟩")
    assert step.right_choices() == ["(|0⟩ + |1⟩)/√2"]
    assert f"This is {state}" in step
    assert f"a flip does nothing to {state}" in LESSON
    assert f"waits as {ket('1', 'H')}. A flip makes that {ket('1', 'H X')}" in LESSON


def test_bob_disarms_an_x():
    step, (x, y, z) = LESSON["penny-three-pennies"], (march(p, ["H a0"]) for p in "XYZ")
    assert f"HXH = {x} Between two Hs, Alice's X soldier becomes a harmless {x}" in LESSON
    assert f"In soldiers, HXH = {x}" in LESSON
    wins = NUMBERS[len(predicted(step).lstrip("0"))]
    assert f"leave the H as {x}, {y} and {z}, so she wins the last {wins}" in step


def test_bob_disarms_a_y():
    step = LESSON["penny-disarm-y"]
    assert builds(step, *row("S H"))
    assert not builds(step, *row("H S"))
    assert f"S and then H takes Y → {march('Y', row('S'))} → {march('Y', row('S H'))}" in step
    (second,) = (name for name in ("S", "SDG") if heads("H", name, "Y", "S", "H") == 1)
    assert f"opens with H and then {second.replace('DG', '†')}," in step


def test_four_paulis_make_the_penny_fair():
    step = LESSON["penny-four-paulis"]
    plans = [(seeded_unitary(2, seed), seeded_unitary(2, seed + 5)) for seed in range(5)]
    (chance,) = {round(np.mean([heads(a, alice, b) for alice in PAULIS]), 6) for a, b in plans}
    assert step.right_choices() == ["{} time in {}".format(*Fraction(chance).as_integer_ratio())]
    winning = [alice for alice in PAULIS if not heads("H", alice, "H")]
    assert f"she wins with {' and '.join(winning)}." in step


def test_so_does_a_look():
    look = Kraus([np.diag([1, 0]), np.diag([0, 1])])
    (chance,) = {heads("H", look, alice, "H") for alice in PAULIS[:2]}
    assert LESSON["penny-peek"].right_choices() == [HOW_OFTEN[chance]]


def test_alice_plays_three_rounds():
    step = LESSON["penny-as-alice"]
    tab = step.open()
    ticks = [tab.press(move).ticked for move in ("Leave it", "Flip it", "Leave it")]
    assert f"Play {NUMBERS[ticks.index(True) + 1]} rounds" in step


def test_bob_is_done_when_he_wins_whatever_alice_does():
    tab = LESSON["penny-as-bob"].open()
    for first, last in product("IXH", repeat=2):
        tab.send("set", value=f"first {first}").send("set", value=f"second {last}")
        games = (f"{first} {alice} {last}".replace("I", "ID") for alice in "IX")
        assert tab.ticked == all(heads(game) == 1 for game in games)
    assert tab.ticked


def test_what_the_code_prints():
    lines = [f"Alice plays {p[0]}: Bob wins {heads('H', p, 'H'):.0%}" for p in PAULIS]
    assert LESSON["penny-qiskit"].printed() == lines
