from qwars_widgets.content.library import copy_content, lessons, packs
from tests.commands import run_qwars


def test_lab_copies_what_is_missing_and_keeps_edits(tmp_path):
    copied, kept = copy_content(tmp_path)
    assert kept == 0
    lesson, app = tmp_path / "notebooks/lessons/01-soldiers.ipynb", tmp_path / "notebooks/app.ipynb"
    lesson.write_text("my notes")
    app.unlink()
    assert copy_content(tmp_path) == (1, copied - 1)
    assert (lesson.read_text(), app.exists()) == ("my notes", True)


def test_an_instructors_files_come_first_and_a_handouts_key_is_left_out(tmp_path, monkeypatch):
    for kind, name in (
        ("fault", "week 3/hook"),
        ("lesson", "my-lesson"),
        ("win", "out/key/secret"),
    ):
        assert run_qwars("new", kind, name, cwd=tmp_path).returncode == 0
    (tmp_path / "out/key/roster.toml").write_text("format = 1")
    (tmp_path / "broken.toml").write_text("title = <b>")
    monkeypatch.setenv("QWARS_CONTENT", str(tmp_path))
    found, problems = packs()
    assert [pack.title for pack in found[:2]] == ["Week 3", "First steps"]
    assert [problem.partition(" ")[0] for problem in problems] == ["broken.toml:1:"]
    assert (lessons()[-1].title, len(lessons()[-1].steps)) == ("My lesson", 3)
