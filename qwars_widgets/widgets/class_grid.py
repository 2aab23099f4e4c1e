"""Who is where: a row for each student and a column for each task, on screen and as CSV."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from ..engine.errors import counted
from ..formats.csv_writing import Entry, csv_text
from ..markup.tags import Content, button, tag
from ..store.class_games import Pairing
from ..store.class_work import Assignment, Mark, State
from ..store.classes import Member, Records

Marks = Mapping[tuple[str, str], Mark]

_SIGNS = {
    State.DONE: "✓",
    State.WRONG: "✗",
    State.BEGUN: "…",
    State.REVEALED: "R",
    State.UNTOUCHED: "·",
}
# A longer class is shown in two halves side by side, so that 30 fit on a projector.
_ONE_TABLE = 15


def sign(state: State, element: str = "span") -> Markup:
    mark = tag("span", _SIGNS[state], role="img", aria_label=state.value)
    return tag(f"{element}.class-mark.is-{state.name.lower()}", mark)


def legend() -> Markup:
    entries = (
        tag("span", tag("span", sign(state), aria_hidden="true"), state.value) for state in _SIGNS
    )
    return tag("div.class-legend", entries)


def grid(
    assignment: Assignment, names: Mapping[str, str], marks: Marks, chosen: int | None
) -> Markup:
    def state(student: str, key: str) -> State:
        return marks.get((student, key), Mark()).state

    def heading(index: int, key: str, label: str) -> Markup:
        done = sum(state(student, key) is State.DONE for student in names)
        choose = button(
            str(index + 1),
            "task",
            value=index,
            title=f"{label} ({done} of {len(names)} done)",
            aria_label=f"{index + 1}: {label}",
            aria_pressed=str(index == chosen).lower(),
        )
        return tag("th", choose, scope="col")

    def row(student: str) -> Markup:
        cells = (sign(state(student, task.key), "td") for task in assignment.tasks)
        return tag("tr", tag("th", tag("bdi", names[student]), scope="row"), cells)

    head = tag(
        "tr",
        tag("th", "Student", scope="col"),
        (heading(index, *task) for index, task in enumerate(assignment.tasks)),
    )
    students = list(names)
    half = (len(students) + 1) // 2
    parts = [students] if len(students) <= _ONE_TABLE else [students[:half], students[half:]]
    tables = (
        tag("div", tag("table", tag("thead", head), tag("tbody", map(row, part)))) for part in parts
    )
    return tag("div.class-grid", tables)


def outcome(pairing: Pairing, student: str) -> str:
    """How a game stands for one of its players."""
    if not pairing.right:
        return "sat out"
    if pairing.result in ("left", "right"):
        return "won" if getattr(pairing, pairing.result) == student else "lost"
    return pairing.result


def games_table(pairings: Sequence[Pairing], names: Mapping[str, str]) -> Content:
    def name(student: str | None) -> Markup:
        return tag("bdi", names.get(student or "", "Someone who left"))

    def entry(pairing: Pairing) -> Markup:
        if not pairing.right:
            return tag("li", name(pairing.left), " sits this round out")
        result: Content = pairing.result
        if pairing.result in ("left", "right"):
            result = [name(getattr(pairing, pairing.result)), " won"]
        return tag("li", name(pairing.left), " v ", name(pairing.right), ": ", tag("b", result))

    rounds = {pairing.round: pairing.preset for pairing in pairings}
    return [
        [
            tag("h3", f"Round {number}: {preset}"),
            tag("ul.class-games", (entry(p) for p in pairings if p.round == number)),
        ]
        for number, preset in sorted(rounds.items(), reverse=True)
    ]


def head_count(members: Sequence[Member]) -> str:
    return f"{counted(len(members), 'student')} joined" if members else "Nobody has joined yet"


def results_csv(records: Records) -> str:
    """A row for each student and task or game, which a spreadsheet can pivot."""
    head = ["nickname", "kind", "assignment", "number", "task", "result", "stars", "wrong answers"]
    return csv_text([head, *(row for m in records.members for row in _rows(m, records))])


def _rows(member: Member, records: Records) -> Iterator[list[Entry]]:
    student, nickname = member
    for assignment, marks in records.work:
        kind = "step" if assignment.kind == "lesson" else "puzzle"
        for number, (key, label) in enumerate(assignment.tasks, 1):
            state, stars, wrong = marks.get((student, key), Mark())
            yield [nickname, kind, assignment.title, number, label, state.value, stars, wrong]
    names: dict[str | None, str] = dict(iter(records.members))
    for game in records.pairings:
        if student in (game.left, game.right):
            rival = names.get(game.right if student == game.left else game.left, "someone who left")
            against = f"against {rival}" if game.right else None
            result = outcome(game, student)
            yield [nickname, "game", game.preset, game.round, against, result, None, None]
