import pytest
from qiskit.quantum_info import Operator

from tests.course.answers import builds, march, predicted, times
from tests.course.reading import Lesson
from tests.oracles import qiskit_circuit

LESSON = Lesson("03-two-qubit-gates")


def through(name, army):
    return march(army, [f"{name} a0 a1"])


def rules(name, *armies, between=", "):
    return between.join(f"{army} → {through(name, army)}" for army in armies)


def unitary(*moves):
    return Operator(qiskit_circuit(2, moves))


@pytest.mark.parametrize(
    "phrase",
    [
        rules("CX", "XI", "IZ"),
        rules("CX", "ZI", "IX"),
        rules("CZ", "XI", "IX"),
        f"their errors go with them: {rules('SWAP', 'XZ')}",
        f"target to control: {rules('CX', 'XI', 'IZ', between=' and ')}",
        f"on the other: {rules('CZ', 'XI')}",
        f"X·Z = {times('X', 'Z')}, Z·X = {times('Z', 'X')}",
    ],
)
def test_the_rules(phrase):
    assert phrase in LESSON


def test_one_soldier_meets_a_cx():
    step = LESSON["gates-cx-on-xi"]
    end = predicted(step).translate(str.maketrans("IX", "01"))
    assert f"The damaged run ends in |{end}⟩" in step
    step = LESSON["gates-cx-on-iz"]
    assert f"that is when {predicted(step)} gives a minus" in step
    step = LESSON["gates-cx-on-yi"]
    assert f"the target gets an {predicted(step)[1]}," in step


@pytest.mark.parametrize(
    ("name", "army", "phrase"),
    [
        ("CX", "XX", "{factors} = {answer}"),
        ("CX", "XZ", "which gives {factors}. Each wire has X·Z = {xz}"),
        ("CX", "XZ", "So XZ → {answer}"),
        ("CZ", "XX", "In {factors}, wire 0 has X·Z = {xz} and wire 1 has Z·X = {zx}"),
        ("CZ", "XX", "so XX → {answer}"),
    ],
)
def test_two_soldiers_cross_one_at_a_time(name, army, phrase):
    step = LESSON[f"gates-{name}-on-{army}".lower()]
    factors = f"({through(name, army[0] + 'I')})({through(name, 'I' + army[1])})"
    values = {"answer": predicted(step), "xz": times("X", "Z"), "zx": times("Z", "X")}
    assert phrase.format(factors=factors, **values) in step


@pytest.mark.parametrize("name", ["gates-cx-on-xx", "gates-cx-on-xz"])
def test_a_hint_splits_the_army(name):
    step = LESSON[name]
    assert f"{step.army} is {step.army[0]}I times I{step.army[1]}" in step


def test_a_cz_is_a_cx_between_hs():
    (name,) = (
        n for n in "HSXZ" if unitary(f"{n} a1", "CX b0 b1", f"{n} c1") == unitary("CZ a0 a1")
    )
    assert rf"CZ = (I \otimes {name})\; CX\; (I \otimes {name})" in LESSON
    (minus,) = (n for n, sign in enumerate(unitary("CZ a0 a1").data.diagonal()) if sign == -1)
    assert f"A CZ gives |{minus:02b}⟩ a minus sign" in LESSON
    step = LESSON["gates-cz-on-xi"]
    assert f"turns the copy into a {predicted(step)[1]}" in step


def test_one_z_doubles_in_each_column():
    step = LESSON["gates-spread-z"]
    assert builds(step, "CX a2 a1", "CX b0 b1", "CX b3 b2")
    assert not builds(step, "CX a1 a2", "CX b0 b1", "CX b3 b2")


def test_three_cxs_in_alternating_directions_undo_a_swap():
    step = LESSON["gates-undo-swap"]
    assert builds(step, "CX b0 b1", "CX c1 c0", "CX d0 d1")
    assert not builds(step, "CX b0 b1", "CX c0 c1", "CX d0 d1")


def test_what_the_code_prints():
    shown = {"CX": ["XI", "IZ", "YI", "XX", "XZ"], "CZ": ["XI", "XX"], "SWAP": ["XZ"]}
    assert LESSON["gates-qiskit"].printed() == [
        f"{name.lower()}: {army} -> {through(name, army):+>3}"
        for name, armies in shown.items()
        for army in armies
    ]
