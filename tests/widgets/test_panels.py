import subprocess
import sys

import pytest

import qwars_widgets
from qwars_widgets import App, Board, BoardWidget, Build, Predict, Question, QwarsError


def act(widget, action, **details):
    widget._receive(widget, {"do": action, "by_user": True, **details}, [])
    return widget._html


def test_the_public_names_are_the_promised_ones():
    promised = (
        "App Author Board BoardWidget Build Challenge EwlGame Explore Findings GuidedGame LiveCode "
        "MirrorGame Muster PauliSum PennyFlip Predict Question QwarsError Sandbox Solution "
        "TiqTaqToe check solve"
    )
    assert qwars_widgets.__all__ == promised.split()
    assert all(">>>" in getattr(qwars_widgets, name).__doc__ for name in promised.split())


def test_heavy_libraries_load_only_when_used():
    script = (
        "import sys, qwars_widgets; print('ipywidgets' in sys.modules);"
        "qwars_widgets.App(); qwars_widgets.LiveCode('', 'import qiskit');"
        "print({'qiskit', 'stim', 'numba'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "set()"]


def test_a_board_and_its_widget_show_as_svg():
    board = Board(2, 2).place("H a0")
    assert "Gates: H a0" in board._repr_svg_()
    data, _ = BoardWidget(board, left="ZI")._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "Army ZI starts on the left" in data["image/svg+xml"]


def test_a_widget_hands_back_the_board_that_was_built():
    widget = BoardWidget(Board(2, 2), left="ZI", hand={"H": 1, "CX": "any"})
    act(widget, "drop", cell=[0, 0])
    act(widget, "move", text="cx b0 b1")
    assert "Cell a0 is taken" in act(widget, "move", text="CX a0 a1")
    assert widget.board.gates == ("H a0", "CX b0 b1")
    assert "The army arrives as +XX." in act(widget, "evolve")


def test_one_army_is_physics_and_two_are_a_game():
    board = Board(1, 1).place("MR a0")
    assert "flips the readout of MR a0" in act(BoardWidget(board, left="X"), "evolve")
    backward = act(BoardWidget(board, right="X"), "evolve")
    assert "Physics" in backward
    assert "stops at MR a0" in backward
    both = act(BoardWidget(board, left="X", right="Z"), "evolve")
    assert "Game rules" in both
    assert "Left arrives as I. Right arrives as I." in both


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: BoardWidget(Board(2, 2), left="XYZ"), "3 letters, but the board has 2 wires"),
        (lambda: BoardWidget(Board(65, 1)), "at most 64 wires"),
        (lambda: BoardWidget("H a0"), "A Board is needed"),
        (lambda: BoardWidget(Board(1, 1), hand={"Q": 1}), "no gate “Q”"),
        (lambda: Question("?", {"a": ""}, answer="b"), "not one of the choices"),
    ],
)
def test_a_wrong_argument_names_the_cause(make, cause):
    with pytest.raises(QwarsError, match=cause):
        make()


def test_a_prediction_s_answer_stays_off_the_page_until_it_is_in():
    step = Predict("?", Board(2, 1).place("CX a0 a1"), army="XZ", explanation="Both spread.")
    for html in (
        act(step, "evolve"),
        act(step, "forward"),
        step._repr_mimebundle_()[0]["image/svg+xml"],
    ):
        assert "YY" not in html
        assert "Both spread" not in html
    assert "Right! The army arrives as YY." in act(step, "answer", text="yy")


def test_authors_text_stays_text():
    tag = "<script>x</script>"
    step = Build(
        tag, Board(1, 1), army="X", target="Z", hand={"H": 1}, hints=[tag], explanation=tag
    )
    for html in (act(step, "hint"), act(step, "move", text=tag), act(step, "move", text="H a0")):
        assert "<script>" not in html
        assert "&lt;script&gt;" in html


def test_a_fault_in_a_callback_is_shown_and_the_board_still_works():
    widget = BoardWidget(Board(1, 1))
    assert "Something went wrong" in act(widget, "drop")
    act(widget, "move", text="H a0")
    assert widget.board.gates == ("H a0",)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("view=nope", "no view “nope”"),
        ("view=play&preset=clasic", "Did you mean classic"),
        ("view=puzzles&puzzle=x", "no puzzle “x”"),
    ],
)
def test_a_wrong_address_opens_the_home_page_with_the_reason(monkeypatch, query, cause):
    monkeypatch.setenv("QUERY_STRING", query)
    html = App()._html
    assert cause in html
    assert "Learn to play" in html


def test_a_broken_puzzle_file_is_reported_and_the_rest_load(monkeypatch, tmp_path):
    from qwars_widgets.content.library import copy_content

    copy_content(tmp_path)
    (tmp_path / "puzzles" / "mine.toml").write_text("titel = 1")
    monkeypatch.setenv("QWARS_FOLDER", str(tmp_path))
    html = act(App(), "go", value="?view=puzzles")
    assert "mine.toml:1: The key “titel” is unknown. Did you mean title?" in html
    assert "view=puzzles&amp;pack=first-steps" in html
