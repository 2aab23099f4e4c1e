"""Files for an instructor to start from: a template, or freshly generated exercises."""

from dataclasses import replace
from pathlib import Path

from ..content.lesson_template import lesson_template
from ..engine.errors import QwarsError, quoted, suggestion
from ..exercises.files import write_exercise
from ..exercises.fingerprints import fingerprint
from ..exercises.generating import generate
from ..exercises.goals import GOALS
from ..formats.file_writing import check_free, safe_name, write_whole
from .tracking import Tracker, untracked

# The easiest levels have few exercises, so a search for a fresh one has to end.
_TRIES = 200


def start_file(kind: str, path: Path, force: bool) -> Path:
    """A commented exercise with that goal, or a lesson."""
    kind = kind.lower()
    if kind not in (*GOALS, "lesson"):
        raise QwarsError(
            f"There is no template {quoted(kind)}. {suggestion(kind, [*GOALS, 'lesson'])}"
        )
    suffix = ".ipynb" if kind == "lesson" else ".toml"
    if path.is_dir():
        raise QwarsError(f"{path} is a folder. Name a file, such as {path / ('first' + suffix)}.")
    if path.suffix.lower() != suffix:
        path = path.with_name(path.name + suffix)
    title = path.stem.replace("-", " ").replace("_", " ").strip().capitalize() or "Untitled"
    text = lesson_template(title) if kind == "lesson" else GOALS[kind].template.text(title)
    write_whole(path, text, force)
    return path


def generate_files(
    kind: str,
    difficulty: int,
    seed: str,
    count: int,
    folder: Path,
    force: bool,
    track: Tracker = untracked,
) -> list[Path]:
    """That many exercises, no two the same up to symmetry. All are written, or none."""
    kind = kind.lower()
    names = [f"{kind}-{difficulty}-{safe_name(seed)}-{n:02}" for n in range(1, count + 1)]
    paths = [folder / f"{name}.toml" for name in names]
    for path in paths:
        check_free(path, force)
    texts: dict[str, str] = {}
    for number, name in enumerate(track(names, "Generating"), 1):
        drafts = (generate(kind, difficulty, f"{seed} {number} {n}") for n in range(_TRIES))
        if not (exercise := next((e for e in drafts if fingerprint(e) not in texts), None)):
            raise QwarsError(
                f"Only {len(texts)} different exercises were found at this difficulty."
            )
        title = f"{exercise.title}, no. {number}"
        texts[fingerprint(exercise)] = write_exercise(replace(exercise, id=name, title=title))
    for path, text in zip(paths, texts.values(), strict=True):
        write_whole(path, text, force)
    return paths
