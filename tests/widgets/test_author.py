import tomllib
from html import unescape
from itertools import permutations

import pytest

from qwars_widgets import Author, Board, Build
from qwars_widgets.exercises.drafts import Draft
from qwars_widgets.exercises.templates import KINDS, exercise_template
from qwars_widgets.markup.prose import prose
from tests.widgets.test_panels import act

FILE = """# For week 3
title = "Mine"  # a working title
wires = 2
columns = 2
gates = [
  "H a0",  # makes the X
]
hints = [
  "First.",  # gentle
  "Second.",
]

[left]
army = "ZI"  # a phase flip
hand = { CX = 1 }

# The Bell stabilizer
[goal]
kind = "pattern"
target = "XX"
"""


def verdict(author):
    if author._checking:
        author._checking[1].result()
    return unescape(act(author, "nudged")).split('role="status">')[1].split("<")[0]


def fill(author, **fields):
    typed = {name.replace("__", "-"): text for name, text in fields.items()}
    act(author, "fields", names=" ".join(typed), **typed)


def upload(author, name, content):
    author._receive(author, {"do": "load", "name": name, "size": 1, "by_user": True}, [content])


def test_edits_keep_every_comment_and_the_verdict_follows_them():
    author = Author()
    upload(author, "mine.toml", FILE.replace("\n", "\r\n").encode("utf-16"))
    assert verdict(author).startswith("Sound. It takes 1 move, with 1 way, such as CX b0 b1.")
    for move in ("add wire", "add column", "S a2", "lock b2"):
        act(author, "move", text=move)
    fill(author, title="Ours", goal__target="XXX", hints="First.\n\nNow $\\otimes$.")
    assert "can't be solved" in verdict(author)
    fill(author, left__hand="cx = 2")
    assert verdict(author).startswith("Sound. It takes 2 moves")
    for comment in (
        "For week 3",
        "a working title",
        "makes the X",
        "gentle",
        "a phase flip",
        "The Bell",
    ):
        assert f"# {comment}" in author.text
    file = tomllib.loads(author.text)
    assert (file["gates"], file["blocked"], file["hints"][1]) == (
        ["H a0", "S a2"],
        ["b2"],
        "Now $\\otimes$.",
    )
    assert file["left"] == {"army": "ZII", "hand": {"CX": 2}}


def test_a_circuit_becomes_a_fault_exercise():
    author = Author()
    upload(author, "check.stim", b"R 4\nCX 0 4 1 4 2 4 3 4\nM 4")
    act(author, "kind", value="fault")
    assert "Give the stabilizers" in verdict(author)
    assert "otimes" not in author.text
    fill(author, goal__stabilizers="Z0*Z1*Z2*Z3")
    assert "such as Z@c4" in verdict(author)
    act(author, "try")
    assert "Solved!" in act(author._trial, "move", text="Z@c4")


@pytest.mark.parametrize(("first", "second"), list(permutations(KINDS, 2)))
def test_a_change_of_goal_leaves_no_stray_key(first, second):
    draft = Draft("e.toml", exercise_template(first, "T")).with_kind(second)
    assert draft.kind == second
    assert not any(words in str(draft.exercise) for words in ("unknown", "no use", "missing"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"par": "two"}, "par should be a whole number"),
        ({"left__hand": "CNOTT 2"}, "no gate “CNOTT”"),
        ({"goal__target": "XX"}, "2 letters, but the board has 3"),
        ({"title": ""}, "title is missing"),
    ],
)
def test_a_wrong_field_is_named_and_can_be_undone(fields, cause):
    author = Author()
    before = author.text
    fill(author, **fields)
    assert cause in verdict(author)
    act(author, "undo")
    assert author.text == before


@pytest.mark.parametrize("content", [b"[goal]\nkind = ", b"H 0\nNOPE", b"\x00\x01"])
def test_a_file_that_cannot_be_opened_leaves_the_draft(content):
    author = Author()
    before = author.text
    upload(author, "x.toml", content)
    assert author._refusal.startswith("x.toml")
    assert author.text == before


def test_markdown_and_maths_are_set_and_html_stays_text():
    step = Build("Use **one** $H^2$.", Board(1, 1), army="X", target="Z", hand={"H": 1})
    assert "<strong>one</strong>" in step._html
    assert "<msup><mi>H</mi><mn>2</mn></msup>" in step._html
    hostile = (
        "*a* <img src=x> ![b](//x/y) [c](javascript:1) $\\text{<script>1</script>}\\href{x}{y}$"
    )
    assert not any(bad in prose(hostile) for bad in ("<img", "<script", 'href="j', 'href="x'))
    assert prose("X@a0*Z@b1*Z@c1 and Z0*Z1*Z2, `x`").startswith("X@a0*Z@b1*Z@c1 and Z0*Z1*Z2")


def test_a_goal_s_keys_and_their_comments_come_back_with_it():
    first = draft = Draft("e.toml", exercise_template("survive", "T"))
    for kind in (*KINDS[:-1], "survive"):
        draft = draft.with_kind(kind)
    assert draft.exercise.goal == first.exercise.goal
    assert "# the circuit's job" in draft.text
