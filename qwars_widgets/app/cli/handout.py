"""What `qwars handout` prints."""

from collections.abc import Iterator, Sequence

from rich.console import Console

from ...coursework.class_lists import Student
from ...coursework.folder_writing import Spared
from ...coursework.handouts import CLASS_SHEETS, DealtExercise, Handout
from ...engine.errors import counted, listed, quoted

_MOST_LISTED = 20
# Fewer variants than this may well share an answer by chance.
_BEYOND_CHANCE = 4


def report_handout(handout: Handout) -> None:
    out, seed, items, students, earlier, spared = handout
    notes = [
        f"Wrote {counted(len(items), 'exercise')} for {counted(len(students), 'student')}.",
        f"Give each student their folder in {out / 'students'}, or print {out / CLASS_SHEETS}.",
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


def _sharing(item: DealtExercise, students: int) -> str:
    if (dealt := len(item.copies)) == students:
        return ""
    name, number = item.assigned.id, max(dealt, item.variants.count(students))
    if number == 1:
        return f"{name} has only 1 variant, so all {students:,} students get the same one."
    if number < students:
        size = f"{'only' if item.variants.counted_exactly else 'only about'} {number:,} variants"
        return f"{name} has {size} for {students:,} students, so some share one."
    return f"{name}: by chance some students share a variant; {dealt:,} different ones were dealt."


def _one_answer(item: DealtExercise) -> str:
    """As where columns are to be exchanged, since no symmetry moves those."""
    answers = {variant.solutions.example for variant in item.copies}
    if len(answers) > 1 or len(item.copies) < _BEYOND_CHANCE:
        return ""
    return f"{item.assigned.id}: the boards differ, but one answer fits them all."


def _namesakes(students: Sequence[Student]) -> Iterator[str]:
    by_name: dict[str, list[Student]] = {}
    for student in students:
        by_name.setdefault(student.name.casefold(), []).append(student)
    for group in by_name.values():
        if len(group) > 1:
            slugs = listed(student.slug for student in group)
            note = f"{len(group)} students are called {quoted(group[0].name)}: {slugs}."
            if sum(not (student.id or student.email) for student in group) > 1:
                note += " With no id or email, only their order in the list tells them apart."
            yield note


def _spared(spared: Spared) -> list[str]:
    """Every move is told. Files that stay put may be a whole class's answers, so they are cut."""
    lines = [f"Kept {path}, which has been edited." for path in spared.left[:_MOST_LISTED]]
    if (more := len(spared.left) - len(lines)) > 0:
        lines.append(f"Kept {counted(more, 'more edited file')}.")
    return lines + [
        f"Moved {path}, which was edited or your own, to {aside}." for path, aside in spared.moved
    ]
