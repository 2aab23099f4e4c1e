import json
import re

import pytest

from qwars_widgets import App, Question
from qwars_widgets.content import library
from qwars_widgets.content.lessons import plain_text, read_lesson
from qwars_widgets.widgets.step import Step
from tests.course.reading import steps
from tests.store.students import ADA, BOB

AIMS = "# Title\n\nYou can:\n\n- read $XIZ$,\n  and more;\n- use `cx`.\n\nThen prose."


def notebook(*code, first=AIMS, title="A lesson", order=1):
    cells = [{"cell_type": "markdown", "source": first}]
    cells += [{"cell_type": "code", "source": source.splitlines(True)} for source in code]
    about = {"order": order, "minutes": 20, "summary": ""}
    return json.dumps({"cells": cells, "metadata": {"title": title, "qwars": about}}).encode()


def answer(prompt, choice, other="No"):
    step = Question(prompt, {"Yes": "", other: ""}, answer="Yes")
    step._receive(step, {"do": "hello", "token": ADA}, [])
    step._receive(step, {"do": "choose", "value": choice, "by_user": True}, [])


def view(token=ADA):
    app = App()
    app._receive(app, {"do": "hello", "token": token}, [])
    app._receive(app, {"do": "go", "value": "?view=lessons"}, [])
    return app


def tallies(app):
    return re.findall(r"\d+ of \d+ steps?", app._html)


@pytest.fixture
def course(tmp_path, monkeypatch, reload):
    folder = tmp_path / "notebooks" / "lessons"
    folder.mkdir(parents=True)
    monkeypatch.setenv(library.FOLDER_VARIABLE, str(tmp_path))
    one = notebook("Question('A')", "Question('A')", "Question('B')", title="One")
    (folder / "z.ipynb").write_bytes(one)
    (folder / "a.ipynb").write_bytes(notebook("Question('C')", title="<Two>", order=2))
    (folder / "play.ipynb").write_bytes(notebook(first="# Play", title="Just play", order=0))


def test_aims_and_steps_are_found_without_running_anything():
    lesson = read_lesson(
        "mine",
        notebook(
            "%matplotlib inline\nPredict('One ' 'prompt', board)",
            "qw.Challenge(path='x.toml')",
            "Question(prompt), Findings('mirror'), Build()  # Muster('no')",
            "not Python(",
        ),
    )
    assert lesson.aims == ("Read XIZ, and more", "Use cx")
    assert lesson.steps == ("One prompt", "x.toml")


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"cells": [1]}', b'{"cells": []}'])
def test_a_notebook_that_does_not_describe_itself_goes_by_its_name(content):
    assert read_lesson("mine", content).title == "mine"


def test_maths_reads_as_plain_text():
    written = r"$S^{\dagger}$, $\mathrm{CX}$, $-\bar{X}$, $S^2$ and $H^{\otimes 7}$"
    assert plain_text(written) == "S†, CX, −X̄, S² and H^⊗ 7"


@pytest.mark.parametrize("lesson", library.lessons(), ids=lambda lesson: lesson.name)
def test_the_steps_that_are_counted_are_those_that_a_lesson_shows(lesson):
    shown = (getattr(widget, "_board", widget) for widget in steps(lesson.name))
    assert list(lesson.steps) == [step._name for step in shown if isinstance(step, Step)]
    assert not re.search(r"[$\\{}]", "".join(lesson.aims))


@pytest.mark.usefixtures("course")
def test_the_course_is_in_order_and_the_rest_comes_after():
    titles = re.findall(r"<(?:b|h2[^>]*)>(.*?)</", view()._html)
    assert titles == ["One", "&lt;Two&gt;", "More", "Just play"]


@pytest.mark.usefixtures("course")
def test_progress_counts_each_step_once_and_leads_on():
    assert "Start with “One”" in view()._html
    answer("A", 0)
    answer("B", 1)
    assert tallies(view()) == ["1 of 3 steps", "0 of 1 step"]
    assert "Continue with “One”" in view()._html
    answer("A", 0, "Never")
    answer("A", 0, "An earlier wording")
    answer("B", 0)
    assert tallies(view()) == ["3 of 3 steps", "0 of 1 step"]
    assert "Continue with “&lt;Two&gt;”" in view()._html


@pytest.mark.usefixtures("course")
def test_an_import_shows_in_the_view_at_once():
    answer("C", 0)
    content, app = view()._learner.progress.export().encode(), view(BOB)
    assert tallies(app) == ["0 of 3 steps", "0 of 1 step"]
    app._receive(app, {"do": "import", "name": "mine.json", "size": len(content)}, [content])
    assert tallies(app) == ["0 of 3 steps", "1 of 1 step"]
