import re
from html import unescape

import pytest
import stim

from qwars_widgets import App, Board, QwarsError, Sandbox
from qwars_widgets.content.examples import EXAMPLES
from qwars_widgets.engine.codes import Code
from qwars_widgets.engine.harm import NOTICED, UNNOTICED, Harm
from qwars_widgets.engine.notation import read_cell
from tests.widgets.test_panels import act

HOOK = Board(5, 6).place("R a4", "CX b0 b4", "CX c1 c4", "CX d2 d4", "CX e3 e4", "MZ f4")


def facts(html):
    card = html.split('class="qw-error qw-front"')[1].split("</dl>")[0]
    return dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", unescape(card)))


def opened(example):
    app = App()
    act(app, "go", value=f"?view=sandbox&example={example}")
    return app._sandbox


def move(sandbox, *texts):
    for text in texts:
        act(sandbox, "move", text=text)
        assert not sandbox._refusal
    return sandbox._html


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_comes_back_from_its_link(name):
    first, app = opened(name), App()
    act(app, "go", value="?view=sandbox&setup=" + first._query()["setup"])
    assert app._sandbox._case.study == first._case.study


@pytest.mark.parametrize(("wire", "fired"), [(0, "D0"), (1, "D0 and D1"), (2, "D1")])
def test_the_repetition_code_corrects_one_error(wire, fired):
    found = facts(move(opened("repetition"), f"X{wire}"))
    assert (found["Detectors fired"], found["Arrives as"]) == (fired, "IIIII")


def test_two_errors_together_defeat_it():
    sandbox = opened("repetition")
    move(sandbox, "X@a0")
    found = facts(act(sandbox, "front", value=2))
    assert (found["Arrives as"], found["Final syndrome"], found["Logical flips"]) == (
        "XXXII",
        "00",
        "Z0",
    )


def test_teleportation_carries_an_error_to_the_far_wire():
    found = facts(opened("teleport")._html)
    assert found["Arrives as"][2] == "Y"
    assert found["Readouts flipped"].count("random anyway") == 2


@pytest.mark.parametrize(
    ("column", "data", "weight"),
    [("a", "ZZZZ", 0), ("b", "IZZZ", 1), ("c", "IIZZ", 2), ("d", "IIIZ", 1), ("e", "IIII", 0)],
)
def test_hook_errors_and_their_weight(column, data, weight):
    found = facts(Sandbox(HOOK, errors=[f"Z@{column}4"], stabilizers=["ZZZZI"])._html)
    assert (found["Arrives as"], found["Weight"]) == (data + "I", f"{weight} up to stabilizers")


def test_a_fault_is_followed_backward_as_far_as_that_has_a_meaning():
    sandbox = Sandbox(Board(2, 3).place("H a0", "CX b0 b1"), errors=["Z@b1"])
    assert facts(act(sandbox, "direction", value=True)) == {"At the left edge": "+XZ"}
    hook = Sandbox(HOOK, errors=["Z@c4"])
    assert "stops at R a4" in facts(act(hook, "direction", value=True))["Stops"]


def test_the_heat_map_agrees_with_stim_s_error_model():
    source = stim.Circuit("R 0 1\nX_ERROR(0.1) 0\nTICK\nCX 0 1\nX_ERROR(0.1) 0 1\nM 0 1")
    source += stim.Circuit("DETECTOR rec[-1]\nOBSERVABLE_INCLUDE(0) rec[-2]")
    assert {str(e).split(") ")[1] for e in source.detector_error_model()} == {"D0 L0", "L0", "D0"}
    harm = Harm(Board.from_text(str(source))._circuit, Code(2))
    assert harm.worst("logical") == {read_cell("a0"): NOTICED, read_cell("b0"): UNNOTICED}
    assert sorted(map(str, harm.causes("detectors", 0))) == ["X@a0", "X@b1"]


def test_a_picked_detector_lists_its_faults_and_each_can_be_followed():
    sandbox = opened("repetition")
    html = act(sandbox, "ask", value="detectors 1")
    listed = re.findall(r'data-do="edit" value="((?:flip|[XYZ])[^"]*)"', html)
    assert {"flip@f4", "X@e4", "X2", "X@c1"} <= set(listed)
    assert "X@e2" not in listed
    for fault in listed:
        assert "D1" in facts(move(sandbox, fault))["Detectors fired"]
        act(sandbox, "undo")


def test_edits_keep_detectors_conditions_and_errors_on_their_gates():
    sandbox = opened("repetition")
    found = facts(move(sandbox, "insert a", "insert g", "add wire", "add column", "H j5", "-j5"))
    assert sandbox.errors == ("X@b1",)
    assert (found["Readouts flipped"], found["Arrives as"]) == ("h3 and h4", "IIIIII")
    move(sandbox, "delete wire", "delete column", "delete g", "delete a")
    assert sandbox._case.study == opened("repetition")._case.study


def test_clicks_place_and_take_away_faults_and_gates():
    sandbox = Sandbox(Board(2, 2))
    for cell in ([-1, 0], [1, 1], [1, 1]):
        act(sandbox, "drop", cell=cell)
    assert sandbox.errors == ("X0",)
    act(sandbox, "pick", value="CX")
    act(sandbox, "drop", cell=[0, 1], **{"from": [0, 0]})
    assert facts(sandbox._html)["Arrives as"] == "+XX"
    act(sandbox, "tool", value="erase")
    act(sandbox, "drop", cell=[0, 1])
    assert sandbox.board == Board(2, 2)


def test_idle_wires_keep_their_numbers_and_get_no_row():
    sandbox = Sandbox(Board.from_text("CX 3 25"))
    act(sandbox, "drop", cell=[0, 1])
    assert (sandbox.board.wires, sandbox.errors) == (26, ("X@a25",))


@pytest.mark.parametrize(
    ("action", "details", "cause"),
    [
        ("move", {"text": "-f3"}, "read by D0"),
        ("move", {"text": "delete b"}, "Column b is in use"),
        ("move", {"text": "delete wire"}, "Wire 4 is in use"),
        ("move", {"text": "flip@a0"}, "no measurement on a0"),
        ("move", {"text": "H a0"}, "Only a parity of random bits"),
        ("move", {"text": "X@z9"}, "no cell z9"),
        ("code", {"stabilizers": "X0, Z0", "logicals": ""}, "anticommute"),
        ("paste", {"circuit": "H 0\nNOPE 1"}, "pasted text:2"),
        ("paste", {"circuit": "REPEAT 1000000000 {\nH 0\n}"}, "200,000"),
        ("paste", {"circuit": "H " + " ".join(map(str, range(70)))}, "at most 64 wires"),
        ("paste", {"circuit": 'circuit = "other.stim"'}, "An upload can't open"),
        ("paste", {"circuit": "from qiskit import QuantumCircuit"}, "never run here"),
        ("export", {"value": "stim"}, "parity"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_board_as_it_was(action, details, cause):
    sandbox = opened("repetition")
    before = sandbox._case
    assert cause in unescape(act(sandbox, action, **details))
    assert sandbox._case is before


def test_with_a_t_gate_one_error_is_followed_and_the_heat_map_says_why_it_is_off():
    sandbox = Sandbox(Board(1, 2).place("H a0", "T b0"), errors=["Z"])
    assert facts(sandbox._html)["Arrives as"] == "+X (share ½), +Y (share ½)"
    assert "turns some faults into sums" in act(sandbox, "heat", value="weight")


def test_a_wrong_argument_names_the_cause():
    with pytest.raises(QwarsError, match="not a fault"):
        Sandbox(HOOK, errors=["Q@a0"])
