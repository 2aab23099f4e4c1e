"""The instructor's guide, followed from top to bottom, and the files that it starts from."""

import csv
import re
import shlex
import subprocess
from pathlib import Path

from qwars_widgets.coursework.new_files import start_file
from qwars_widgets.exercises.files import load_exercise
from tests.driving import open_app
from tests.exercises.naive_faults import does_harm
from tests.servers import QWARS

GUIDE = Path("docs/teachers/homework.md").read_text(encoding="utf-8")


def test_the_guide_s_commands_run_and_its_answer_is_graded_as_stim_has_it(tmp_path):
    statuses = []
    for before, language, block in re.findall(r"(.*)\n\n```(\w+)\n((?s:.*?))```|$^", GUIDE):
        if language != "sh":
            file = tmp_path / re.search(r"`([^`]+)`:$", before)[1]
            file.parent.mkdir(exist_ok=True)
            file.write_text(block, encoding="utf-8")
    for block in re.findall(r"```sh\n(.*?)```", GUIDE, re.S):
        for line in block.splitlines():
            command = [*QWARS, *shlex.split(line)[1:]]
            statuses.append(subprocess.run(command, cwd=tmp_path, capture_output=True).returncode)
    assert statuses == [0, 0, 0, 0, 0, 1]
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        zoe, ravi = (
            next(row for row in rows if name in str(row))
            for rows in [list(csv.DictReader(file))]
            for name in ("Zoë", "Ravi")
        )
    variant = load_exercise(tmp_path / "handout/students/zoe-adler/hook.toml")
    earned = 2 * does_harm(variant.terrain, variant.goal.hazard, "Z@c4")
    assert float(zoe["total"]) == earned
    assert "missing" in ravi["status"]


def test_an_instructor_s_folder_shows_beside_ours(tmp_path, monkeypatch):
    start_file("fault", tmp_path / "week 3" / "hook", force=False)
    start_file("lesson", tmp_path / "my-lesson", force=False)
    start_file("win", tmp_path / "out/key/variants/secret", force=False)
    (tmp_path / "out/key/roster.toml").write_text("format = 1")
    (tmp_path / "broken.toml").write_text("title = <b>")
    (tmp_path / "torn.ipynb").write_text("{")
    monkeypatch.setenv("QWARS_CONTENT", str(tmp_path))
    puzzles, lessons = (open_app(f"?view={v}", token=None).html for v in ("puzzles", "lessons"))
    assert all(
        words in puzzles for words in ("Week 3", "First steps", "broken.toml:1", "&lt;b&gt;")
    )
    assert "Variants" not in puzzles
    assert all(words in lessons for words in ("My lesson", "Lesson 1", "torn.ipynb: This is not"))
    assert str(tmp_path) not in puzzles + lessons
