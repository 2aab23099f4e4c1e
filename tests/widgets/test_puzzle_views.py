import re
from html import unescape
from pathlib import Path

import pytest

from qwars_widgets import App
from qwars_widgets.content import library
from qwars_widgets.formats.links import unpack_text
from qwars_widgets.search.budget import Budget
from tests.widgets.test_panels import act

PUZZLES = [puzzle for pack in library.packs()[0] for puzzle in pack.puzzles]
# Its only first move is CX d2 d1.
MATE = Path("tests/samples/puzzle-link-format-1.txt").read_text().strip()


@pytest.fixture(autouse=True)
def database(monkeypatch, tmp_path):
    monkeypatch.setenv("QWARS_DATABASE", f"sqlite:///{tmp_path / 'db'}")
    return tmp_path / "db"


def student(letter="a"):
    app = App()
    act(app, "hello", token=letter * 48)
    return app


def go(app, address):
    act(app, "go", value=address)
    assert not app._refusal
    return app._held


def play(board, *moves):
    for move in moves:
        act(board, "move", text=move)
    return unescape(board._html)


def answer(board):
    """Play what the search finds, as a student would type it."""
    exercise = board._exercise
    example = exercise.goal.search(exercise, Budget()).example
    if exercise.goal.kind == "predict":
        return act(board, "answer", text=example[0])
    return play(board, *(m for m in example[:: 1 + (exercise.goal.kind == "mate")] if m != "pass"))


def test_every_puzzle_keeps_its_secrets_and_can_be_revealed_and_solved():
    app = student()
    for puzzle in PUZZLES:
        board = go(app, f"?view=puzzles&puzzle={puzzle.id}")
        sent = unescape(str([board.get_state(), app.get_state()]))
        assert not any(words[:40] in sent for words in (*puzzle.hints, puzzle.explanation))
        assert puzzle.explanation in unescape(act(board, "reveal"))
        assert app._learner.stars(puzzle.id) == 0
        act(board, "restart")
        answer(board)
        assert app._learner.stars(puzzle.id) == 1


@pytest.mark.parametrize(
    ("hint", "moves", "stars"),
    [
        (False, ["H a0", "H c0", "H a1", "H c1"], 3),
        (True, ["H a0", "H c0", "H a1", "H c1"], 2),
    ],
)
def test_stars_go_to_the_student_who_earned_them(hint, moves, stars):
    app = student()
    board = go(app, "?view=puzzles&puzzle=reversed-cx")
    if hint:
        act(board, "hint")
    assert f"{stars} of 3 stars" in play(board, *moves)
    for letter, tally in (("a", f"1 of 12 solved · {stars} of"), ("b", "0 of 12 solved")):
        assert tally in act(student(letter), "go", value="?view=puzzles&pack=the-classics")


def test_a_wrong_move_in_a_mate_meets_the_reply_that_refutes_it():
    board = go(student(), MATE)
    assert re.search(r"Not this way\. Right replies (H|CX) ", play(board, "H a0"))
    act(board, "undo")
    assert "Move 2 of 2" in play(board, "CX d2 d1")
    hinted = [act(board, "hint") for _ in range(3)][-1]
    assert "Solved!" in play(board, re.search(r"Play (.*?)\.", hinted)[1])


def test_a_sum_is_traced_to_the_gate_that_split_it():
    board = go(student(), "?view=puzzles&puzzle=t-squared")
    play(board, "T a0")
    assert "splits at T a0, and arrives as a sum of X and Y" in act(board, "evolve")


def test_a_generated_puzzle_s_address_opens_it_again_and_holds_no_answer():
    app = student()
    first = go(app, "?view=puzzles&practice=pattern")._exercise
    assert not re.search("hints|explanation", unpack_text(app._query["setup"]).decode())
    again = go(student("b"), "?view=puzzles&practice=mix&setup=" + app._query["setup"])._exercise
    assert (again.terrain, again.goal, again.hints) == (first.terrain, first.goal, first.hints)


def test_practice_follows_the_student():
    app, levels = student(), []
    for seed in range(5):
        board = go(app, f"?view=puzzles&practice=win&seed={seed}")
        levels += re.findall(r"estimated difficulty (\d)", board._html)
        answer(board)
    assert levels == list("11223")
    act(go(app, "?view=puzzles&practice=win&seed=5"), "reveal")
    assert "difficulty 2" in go(student(), "?view=puzzles&practice=win")._html


def test_everyone_gets_the_same_daily_puzzle():
    boards = [go(student(letter), "?view=puzzles&daily=2027-01-05") for letter in "ab"]
    assert boards[0]._exercise == boards[1]._exercise
    assert go(student(), "?view=puzzles&daily=2027-01-12")._exercise != boards[0]._exercise


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("pack=x", "no pack “x”"),
        ("daily=soon", "not a date"),
        ("practice=mat", "Did you mean mate"),
        ("practice=mate&difficulty=9", "from 1 to 5"),
        ("practice=mate&setup=eNq", "damaged or cut short"),
    ],
)
def test_a_wrong_address_names_the_cause(query, cause):
    assert cause in act(student(), "go", value=f"?view=puzzles&{query}")


def test_with_a_damaged_database_puzzles_work_and_the_page_says_so(database):
    database.write_bytes(b"not a database" * 99)
    app = student()
    html = play(go(app, "?view=puzzles&puzzle=new-recruit"), "H a0")
    assert "Solved!" in html
    assert "Progress isn't being saved" in html.replace("’", "'")
    assert "1 of 12 solved" in act(app, "go", value="?view=puzzles")
    assert database.read_bytes() == b"not a database" * 99
