"""What `qwars handout` writes and prints."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import chain, count
from os.path import lexists
from pathlib import Path
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import track

from ...coursework import worksheets
from ...coursework.class_lists import Student, identities, read_class_list, with_slugs
from ...coursework.roster import ROSTER_FILE, Assigned, Roster, read_roster, write_roster
from ...coursework.staging import SET_ASIDE, Spared, Staging, staged
from ...coursework.student_files import ANSWERS_FILE, NOTEBOOK_FILE, answers_text, notebook_text
from ...engine.errors import QwarsError, counted, listed, quoted
from ...exercises.checking import check_exercise
from ...exercises.exercise import Exercise
from ...exercises.files import read_exercise, write_exercise
from ...exercises.variation import Variant, Variants
from ...formats.file_writing import check_free, safe_name
from ...formats.files import FileError, Mistakes, read_bytes
from ...formats.toml.document import Document
from ...search.budget import Budget
from .check import exercise_files

_CLASS_SHEETS = "worksheets.html"
_PARTS = ("students", "key", _CLASS_SHEETS)
_MANIFEST = "key/written.sha256"
_SECONDS = 60  # for the check of one exercise
_MOST_LISTED = 20
# Fewer variants than this may well share an answer by chance.
_BEYOND_CHANCE = 4

T = TypeVar("T")


class _Copy(NamedTuple):
    """All that is written of one variant, whoever gets it."""

    exercise: Exercise
    text: str
    problem: str
    key_row: str


class _Item:
    """One exercise of the handout."""

    def __init__(self, number: int, assigned: Assigned, variants: Variants) -> None:
        self.number, self.assigned, self.variants = number, assigned, variants
        self.copies: dict[Variant, _Copy] = {}

    def deal(self, seed: str, identity: str) -> _Copy:
        variant = self.variants.deal(seed, identity)
        if variant not in self.copies:
            self.copies[variant] = _Copy(
                variant.exercise,
                write_exercise(variant.exercise),
                worksheets.problem(self.number, variant.exercise),
                worksheets.key_row(self.number, variant),
            )
        return self.copies[variant]


def hand_out(paths: Sequence[Path], class_list: Path, out: Path, seed: str, force: bool) -> None:
    if lexists(out) and not out.is_dir():
        raise FileError(str(out), None, "This is a file. Name a folder with --out.")
    if seed.encode(errors="replace").decode() != seed:
        raise QwarsError("The seed has bytes that are not text.")
    for part in _PARTS:
        check_free(out / part, force)
    students = read_class_list(str(class_list), read_bytes(class_list))
    if earlier := _earlier_roster(out):
        slugs = (student.slug for student in earlier.students)
        students = with_slugs(students, dict(zip(identities(earlier.students), slugs, strict=True)))
    items = _checked(_sources(paths, out))
    with staged(out, _MANIFEST) as staging:
        _write(staging, items, students, seed)
        spared = staging.commit()
    notes = [
        f"Wrote {counted(len(items), 'exercise')} for {counted(len(students), 'student')}.",
        f"Give each student their folder in {out / 'students'}, or print {out / _CLASS_SHEETS}.",
        f"Keep {out / 'key'} to yourself: it has the answers, and grading needs it.",
        *(_sharing(item, len(students)) for item in items),
        *map(_one_answer, items),
        *_namesakes(students),
    ]
    if earlier and earlier.seed != seed:
        notes.append(
            f"The earlier handout had the seed {quoted(earlier.seed)}. "
            "Answers to it can't be graded with the new key."
        )
    # A terminal's encoding may lack the letters of a name.
    encoding, report = Console().encoding, "\n".join(filter(None, notes + _spared(spared)))
    print(report.encode(encoding, "replace").decode(encoding))


def _progress(items: Sequence[T], doing: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, doing, console=console, transient=True, disable=not console.is_terminal)


def _earlier_roster(out: Path) -> Roster | None:
    try:
        return read_roster(out / "key" / ROSTER_FILE)
    except FileError:
        return None


def _sources(paths: Sequence[Path], out: Path) -> list[Path]:
    """Each file once. An earlier handout may lie within a folder of exercises, and is not one."""
    written = [out.resolve() / part for part in (*_PARTS, SET_ASIDE)]
    found = {path.resolve(): path for path in exercise_files(paths)}
    sources = [path for real, path in found.items() if not any(map(real.is_relative_to, written))]
    if not sources:
        raise FileError(str(out), None, "The exercises are in here. Name another --out folder.")
    return sources


def _checked(sources: Sequence[Path]) -> list[_Item]:
    """Every exercise, proven sound, or else all of their mistakes."""
    items, refusals = list[_Item](), []
    first: dict[str, Path] = {}
    for number, path in enumerate(_progress(sources, "Checking"), 1):
        try:
            document, mistakes = Document(str(path), read_bytes(path), path.parent), Mistakes()
            exercise = read_exercise(document)
            verdict = check_exercise(exercise, Budget(_SECONDS))
            for cause, key in verdict.flaws:
                mistakes.add(document.error(cause, *key))
            if (other := first.setdefault(exercise.id, path)) != path:
                cause = f"The id {quoted(exercise.id)} is also that of {other}."
                mistakes.add(document.error(cause, "id"))
            mistakes.report()
        except FileError as error:
            refusals.append(str(error))
            continue
        assert verdict.solutions
        assigned = Assigned(exercise.id, _file_name(exercise.id, items))
        items.append(_Item(number, assigned, Variants(exercise, verdict.solutions)))
    if refusals:
        raise QwarsError("\n".join([*refusals, "Nothing was written."]))
    return items


def _file_name(exercise_id: str, items: Sequence[_Item]) -> str:
    stem, taken = safe_name(exercise_id), {ANSWERS_FILE, *(item.assigned.file for item in items)}
    names = chain([f"{stem}.toml"], (f"{stem}-{number}.toml" for number in count(2)))
    return next(name for name in names if name not in taken)


def _write(staging: Staging, items: list[_Item], students: list[Student], seed: str) -> None:
    files = [item.assigned.file for item in items]
    sheets, key = list[str](), [worksheets.key_heading(seed)]
    for student, identity in zip(_progress(students, "Writing"), identities(students), strict=True):
        copies, folder = [item.deal(seed, identity) for item in items], f"students/{student.slug}"
        for file, copy in zip(files, copies, strict=True):
            staging.add(f"{folder}/{file}", copy.text)
            staging.add(f"key/variants/{student.slug}/{file}", copy.text)
        exercises = [copy.exercise for copy in copies]
        stamp = sha256("".join(copy.text for copy in copies).encode()).hexdigest()[:6]
        staging.add(f"{folder}/{ANSWERS_FILE}", answers_text(student, exercises, stamp))
        staging.add(f"{folder}/{NOTEBOOK_FILE}", notebook_text(student, exercises, files, stamp))
        sheet = list(worksheets.worksheet(student, stamp, [copy.problem for copy in copies]))
        staging.add(f"{folder}/worksheet.html", worksheets.page(student.name, sheet))
        sheets += sheet
        key.append(worksheets.key_entry(student, stamp, (copy.key_row for copy in copies)))
    staging.add(_CLASS_SHEETS, worksheets.page("Worksheets", sheets))
    staging.add("key/key.html", worksheets.page("Answer key", key))
    roster = Roster(seed, tuple(item.assigned for item in items), tuple(students))
    staging.add(f"key/{ROSTER_FILE}", write_roster(roster))


def _sharing(item: _Item, students: int) -> str:
    if (dealt := len(item.copies)) == students:
        return ""
    name, number = item.assigned.id, max(dealt, item.variants.count(students))
    if number == 1:
        return f"{name} has only 1 variant, so all {students:,} students get the same one."
    if number < students:
        size = f"{'only' if item.variants.counted_exactly else 'only about'} {number:,} variants"
        return f"{name} has {size} for {students:,} students, so some share one."
    return f"{name}: by chance some students share a variant; {dealt:,} different ones were dealt."


def _one_answer(item: _Item) -> str:
    """As where columns are to be exchanged, since no symmetry moves those."""
    answers = {variant.solutions.example for variant in item.copies}
    if len(answers) > 1 or len(item.copies) < _BEYOND_CHANCE:
        return ""
    return f"{item.assigned.id}: the boards differ, but one answer fits them all."


def _namesakes(students: Sequence[Student]) -> list[str]:
    by_name: dict[str, list[Student]] = {}
    for student in students:
        by_name.setdefault(student.name.casefold(), []).append(student)
    return [
        f"{len(group)} students are called {quoted(group[0].name)}: "
        f"{listed(student.slug for student in group)}."
        + " With no id or email, only their order in the list tells them apart."
        * (sum(not (student.id or student.email) for student in group) > 1)
        for group in by_name.values()
        if len(group) > 1
    ]


def _spared(spared: Spared) -> list[str]:
    """Every move is told. Files that stay put may be a whole class's answers, so they are cut."""
    lines = [f"Kept {path}, which has been edited." for path in spared.left[:_MOST_LISTED]]
    if (more := len(spared.left) - len(lines)) > 0:
        lines.append(f"Kept {counted(more, 'more edited file')}.")
    return lines + [
        f"Moved {path}, which was edited or your own, to {aside}." for path, aside in spared.moved
    ]
