import pytest

from tests.course.answers import builds, gate, ket, march, predicted, row
from tests.course.reading import NUMBERS, Lesson

LESSON = Lesson("02-h-and-s")


def through(army, names):
    return march(army, row(names))


def named(names):
    (name,) = (n for n in ("ID", "X", "Z", "SDG", "SX") if gate(n) == gate(names))
    return name


def test_the_runs_through_an_h():
    step = LESSON["hs-h-on-x-and-z"]
    for words in (LESSON, step):
        assert f"takes |0⟩ to {ket('0', 'H')} and |1⟩ to {ket('1', 'H')}" in words
    assert f"H takes |+⟩ to {ket('+', 'H')} and |-⟩ to {ket('-', 'H')}" in step
    assert f"the X, the run ends in {ket('0', 'X H')} instead of {ket('0', 'H')}" in step
    assert f"the Z, it ends in {ket('+', 'Z H')} instead of {ket('+', 'H')}" in step


@pytest.mark.parametrize("name", "HS")
def test_the_rules_for_x_and_z_give_the_rule_for_y(name):
    x, z = (through(army, name) for army in "XZ")
    assert f"{name}X{name}† = {x}, {name}Z{name}† = {z}" in LESSON
    step = LESSON[f"hs-{name.lower()}-on-y"]
    assert f"iX·Z becomes i{x}·{z}" in step
    assert f"= {predicted(step)}." in step


@pytest.mark.parametrize("name", "HS")
def test_the_first_predictions_have_the_soldiers_that_they_name(name):
    step = LESSON[f"hs-{name.lower()}-on-x-and-z"]
    assert "An {} and a {} each meet an {}".format(*step.army, step.board.gates[0][0]) in step


def test_the_recap():
    assert f"H exchanges X and {through('X', 'H')}, and turns Y into {through('Y', 'H')}" in LESSON
    x, y, z = (through(army, "S") for army in "XYZ")
    assert f"S takes X → {x} and Y → {y}, and leaves {z} alone" in LESSON


@pytest.mark.parametrize("name", "XYZ")
def test_the_table_of_paulis(name):
    assert f"| {name} | {ket('0', name)} | {ket('1', name)} |" in LESSON


def test_s_is_a_quarter_turn():
    assert f"multiplies |1⟩ by {ket('1', 'S').removesuffix('|1⟩')}." in LESSON
    zero, one = (ket(bit, "SDG X S") for bit in "01")
    phrase = f"takes |0⟩ to {zero} and |1⟩ to {one}, so it is +{through('X', 'S')}"
    assert phrase in LESSON["hs-s-on-x-and-z"]
    assert " → ".join(through("X", "S " * turns) for turns in range(5)) in LESSON


def test_three_quarter_turns_make_s_dagger():
    step = LESSON["hs-make-s-dagger"]
    (turns,) = (n for n in range(1, 5) if builds(step, *row("S " * n)))
    assert (named("S " * turns), named("S S S S")) == ("SDG", "ID")
    assert f"X must arrive as {through('X', 'SDG')}" in step
    assert f"{NUMBERS[turns].title()} quarter turns one way" in step
    assert f"Two would make a {named('S S')} gate, and four would do nothing" in step


def test_the_order_of_gates_matters():
    step = LESSON["hs-order"]
    first, last = march(step.army, step.board.gates[:2]), predicted(step)
    for wire in (0, 1):
        assert f"{wire} goes Z → {first[wire]} → {last[wire]}" in step


def test_the_quarter_turn_about_x():
    step = LESSON["hs-make-root-x"]
    assert builds(step, *row("H S H"))
    assert not builds(step, *row("S H S"))
    assert f"X stays {through('X', 'SX')}, and Z becomes {through('Z', 'SX')}" in step
    assert f"H, S, H is the gate √X, which Qiskit calls {named('H S H').lower()}" in step
    assert f"Two of them make an {named('SX SX')} gate" in step


def test_no_gate_removes_an_error():
    step = LESSON["hs-impossible"]
    assert step.right_choices() == ["Turn X into I"]
    assert step.choices[f"Turn Z into {through('Z', 'H S')}"] == "H and then S does it."
    reply = step.choices[f"Turn Z into {through('Z', 'H S S H')}".replace("-", "−")]
    assert reply == f"H, S, S, H does it: that row is an {named('H S S H')} gate."


def test_h_and_s_make_all_24_one_qubit_cliffords():
    found = {("X", "Z")}
    images = {(p, name): through(p, name) for p in "XYZ" for name in "HS"}
    for _ in range(6):
        found |= {
            tuple((p[:-1] + images[p[-1], name]).replace("--", "") for p in pair)
            for pair in found
            for name in "HS"
        }
    assert len(found) == 24
    assert "H and S are Clifford gates, and on one qubit they make all the others" in LESSON


def test_what_the_code_prints():
    rules = [f"{name}: {army} -> {through(army, name)}" for name in "HS" for army in "XYZ"]
    assert LESSON["hs-qiskit"].printed() == rules
