"""What every lesson of the course has."""

import re
import subprocess
import sys

import pytest

from qwars_widgets import App, Build, Challenge, LiveCode, Muster, Predict
from qwars_widgets.exercises.checking import check_exercise
from qwars_widgets.exercises.files import load_exercise
from qwars_widgets.search.budget import Budget
from tests.course.reading import FOLDER, cells, steps
from tests.exercises.naive import confirms
from tests.widgets.test_panels import act

COURSE = sorted(path.stem for path in FOLDER.glob("[0-9]*.ipynb"))


def test_there_are_ten_lessons():
    assert [int(name[:2]) for name in COURSE] == list(range(1, 11))


@pytest.mark.parametrize("name", COURSE)
def test_a_lesson_predicts_builds_and_reproduces(name):
    shown = steps(name)
    assert len(shown) >= 6
    for kinds in (Predict, (Build, Muster, Challenge), LiveCode):
        assert any(isinstance(step, kinds) for step in shown)


@pytest.mark.parametrize("name", COURSE)
def test_its_links_lead_to_the_next_lesson_and_to_puzzles(name):
    links = re.findall(r"\]\((.*?)\)", "\n".join(cells(name, "markdown")))
    views = [link.split("#")[1] for link in links if link.startswith("../app.ipynb#")]
    assert all((FOLDER / link.split("#")[0]).exists() for link in links)
    assert all(f"{later}.ipynb" in links for later in COURSE[COURSE.index(name) + 1 :][:1])
    assert any(view.startswith("puzzles&") for view in views)
    for view in views:
        app = App()
        act(app, "go", value=f"?view={view}")
        assert not app._refusal


@pytest.mark.parametrize("name", COURSE)
def test_every_answer_that_it_asks_for_is_the_oracles(name):
    boards = (getattr(step, "_board", step) for step in steps(name))
    for exercise in (board._exercise for board in boards if hasattr(board, "_exercise")):
        verdict = check_exercise(exercise, Budget())
        assert not verdict.flaws
        assert confirms(exercise, verdict.solutions.example), exercise.prompt


def test_each_exercise_file_has_its_words():
    exercises = [load_exercise(path) for path in FOLDER.glob("exercises/*.toml")]
    assert {"fault", "survive"} <= {exercise.goal.kind for exercise in exercises}
    assert all(e.prompt and e.hints and e.explanation for e in exercises)


def test_opening_the_lessons_imports_no_heavy_library():
    script = (
        f"import sys; from tests.course.reading import steps; [steps(n) for n in {COURSE}];"
        "print({'qiskit', 'stim', 'numba', 'sqlalchemy'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"
