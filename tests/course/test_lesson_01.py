from qiskit.quantum_info import Pauli

from tests.course.answers import builds, commute, ket, march, verb
from tests.course.reading import NUMBERS, Lesson
from tests.oracles import all_paulis, score

LESSON = Lesson("01-soldiers")


def weight(army):
    return sum(Pauli(army).x | Pauli(army).z)


def clashes(first, second):
    return [wire for wire, pair in enumerate(zip(first, second, strict=True)) if not commute(*pair)]


def test_the_three_errors():
    assert f"leaves {ket('0', 'Z')} alone and turns |1⟩ into {ket('1', 'Z')}" in LESSON
    y = 1j * Pauli("X").dot(Pauli("Z"))
    assert f"that is {y}: {y} = iX·Z" in LESSON
    assert f"{y} = iX·Z is both" in LESSON


def test_points_and_weight():
    step = LESSON["soldiers-count-y"]
    assert "the weight of IYI?" in step
    assert step.right_choices() == [f"{score('IYI')} points, weight {weight('IYI')}"]
    assert f"Y scores {score('Y')} in the game but has weight {weight('Y')}" in LESSON


def test_five_points_on_three_wires():
    step = LESSON["soldiers-five-points"]
    assert f"scores {step.points} points but has weight {step.weight}" in step
    armies = [a for a in all_paulis(4) if (score(a), weight(a)) == (step.points, step.weight)]
    (ys,) = {army.count("Y") for army in armies}
    assert f"exactly {NUMBERS[ys]} Ys" in step
    assert [step.accepts(army, box="Answer") for army in (armies[0], "XXXY")] == [True, False]


def test_the_order_of_x_and_z_changes_a_sign():
    step = LESSON["soldiers-x-meets-z"]
    assert f"takes |0⟩ to {ket('0', 'X Z')}, but Z then X takes it to +{ket('0', 'Z X')}" in step
    assert f"Z·X = {march(step.army, step.board.gates)}·Z: X and Z {verb('X', 'Z')}" in step


def test_two_armies_against_zz():
    one, two = LESSON["soldiers-xi-meets-zz"], LESSON["soldiers-xx-meets-zz"]
    for step in (one, two):
        gates = "".join(move[0] for move in step.board.gates)
        assert f"Both boards below have the gate {gates}" in LESSON
        assert f"army {step.army} meets {gates}" in step
        assert f"{step.army} and {gates} {verb(step.army, gates)}" in step
    do = {army: "do" if commute(army, "ZZ") else "do not" for army in ("XX", "XI")}
    assert f"XX and ZZ {do['XX']}, and XI and ZZ {do['XI']}." in LESSON


def test_strings_commute_when_their_clashes_are_even():
    pairs = [(p, q) for p in all_paulis(2) for q in all_paulis(2)]
    (odd,) = {len(clashes(*pair)) % 2 for pair in pairs if commute(*pair)}
    assert f"An {'odd' if odd else 'even'} number of clashes means that they commute" in LESSON
    assert f"exactly when they clash on an {'odd' if odd else 'even'} number of wires" in LESSON


def test_counting_the_clashes():
    step, pair = LESSON["soldiers-count-clashes"], ("XYZI", "ZYXX")
    wires = clashes(*pair)
    assert "Do {} and {} commute?".format(*pair) in step
    assert "Wires {} and {} clash".format(*wires) in step
    answer = "Yes" if commute(*pair) else "No"
    assert step.right_choices() == [f"{answer}: {NUMBERS[len(wires)]} clashes"]


def test_the_third_clash():
    step = LESSON["soldiers-minus-sign"]
    gates = [name for name in "XYZ" if builds(step, f"{name} a2")]
    assert "A {} or a {} on wire 2 makes a third clash".format(*gates) in step


def test_only_the_middle_wire_sets_off_both_checks():
    step = LESSON["soldiers-both-checks"]
    assert "the checks {} and {}".format(*step.anticommutes_with) in step
    lone = [army for army in all_paulis(3) if weight(army) == 1]
    both = [a for a in lone if not any(commute(a, check) for check in step.anticommutes_with)]
    tab = step.open()
    assert [army for army in lone if tab.type(army, box="Answer").ticked] == both == ["IXI", "IYI"]


def test_what_the_code_prints():
    assert LESSON["soldiers-qiskit"].printed() == [
        "iXZ is Y",
        "IYI has weight 1",
        "XI commutes with ZZ: False",
        "XX commutes with ZZ: True",
    ]
