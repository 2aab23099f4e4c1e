import json
import re

import pytest

from qwars_widgets import Question
from qwars_widgets.content import library
from qwars_widgets.content.lessons import plain_text, read_lesson
from tests.driving import ADA, BOB, Tab, open_app

AIMS = "# Title\n\nYou can:\n\n- read $XIZ$,\n  and more;\n- use `cx`.\n\nThen prose."


def notebook(*code, first=AIMS, title="A lesson", order=1):
    cells = [{"cell_type": "markdown", "source": first}]
    cells += [{"cell_type": "code", "source": source.splitlines(True)} for source in code]
    about = {"order": order, "minutes": 20, "summary": ""}
    return json.dumps({"cells": cells, "metadata": {"title": title, "qwars": about}}).encode()


def answer(prompt, choice, other="No", **named):
    Tab(Question(prompt, {"Yes": "", other: ""}, answer="Yes", **named)).press(choice)


def view(token=ADA):
    return open_app("view=lessons", token=token)


def tallies(tab):
    return re.findall(r"\d+ of \d+ steps?", tab.html)


@pytest.fixture
def course(tmp_path, monkeypatch, reload):
    folder = tmp_path / "notebooks" / "lessons"
    folder.mkdir(parents=True)
    monkeypatch.setenv(library.FOLDER_VARIABLE, str(tmp_path))
    one = notebook("Question('A')", "Question('A')", "Question('B')", title="One")
    (folder / "z.ipynb").write_bytes(one)
    (folder / "a.ipynb").write_bytes(notebook("Question('C', id='c')", title="<Two>", order=2))
    (folder / "play.ipynb").write_bytes(notebook(first="# Play", title="Just play", order=0))


def test_aims_and_steps_are_found_without_running_anything():
    lesson = read_lesson(
        "mine",
        notebook(
            "%matplotlib inline\nPredict('One ' 'prompt', board)",
            "qw.Challenge(path='x.toml', id='x')",
            "Question(prompt), Findings('mirror'), Build()  # Muster('no')",
            "not Python(",
        ),
    )
    assert lesson.aims == ("Read XIZ, and more", "Use cx")
    assert lesson.steps == (("One prompt", ""), ("x.toml", "x"))


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"cells": [1]}', b'{"cells": []}'])
def test_a_notebook_that_does_not_describe_itself_goes_by_its_name(content):
    assert read_lesson("mine", content).title == "mine"


def test_maths_reads_as_plain_text():
    written = r"$S^{\dagger}$, $\mathrm{CX}$, $-\bar{X}$, $S^2$ and $H^{\otimes 7}$"
    assert plain_text(written) == "S†, CX, −X̄, S² and H^⊗ 7"


@pytest.mark.usefixtures("course")
def test_the_course_is_in_order_and_the_rest_comes_after():
    titles = re.findall(r"<(?:b|h2[^>]*)>(.*?)</", view().html)
    assert titles == ["One", "&lt;Two&gt;", "More", "Just play"]


@pytest.mark.usefixtures("course")
def test_progress_counts_each_step_once_and_leads_on():
    assert "Start with “One”" in view().html
    answer("A", "Yes")
    answer("B", "No")
    assert tallies(view()) == ["1 of 3 steps", "0 of 1 step"]
    assert "Continue with “One”" in view().html
    answer("A", "Yes", "Never")
    answer("A", "Yes", "An earlier wording")
    answer("B", "Yes")
    assert tallies(view()) == ["3 of 3 steps", "0 of 1 step"]
    assert "Continue with “&lt;Two&gt;”" in view().html


@pytest.mark.usefixtures("course")
def test_an_import_shows_in_the_view_at_once():
    answer("C", "Yes")
    content = view().press("Export progress").downloads["quantum-wars-progress.json"]
    tab = view(BOB)
    assert tallies(tab) == ["0 of 3 steps", "0 of 1 step"]
    tab.upload("Import progress", "mine.json", content.encode())
    assert tallies(tab) == ["0 of 3 steps", "1 of 1 step"]
    assert tab.alert == "Imported 1 new or better result."


@pytest.mark.usefixtures("course")
def test_a_step_counts_by_its_id_whatever_its_words_were():
    answer("An earlier wording", "Yes", id="c")
    assert tallies(view()) == ["0 of 3 steps", "1 of 1 step"]
