"""What a class is assigned, how far each member is with it, and their wrong tries."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import Enum
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, insert, or_, select

from .class_tables import assignments, members, questions, tries
from .tables import answers, results

# Different wrong answers kept for one student and one task.
MOST_TRIES = 20


class Task(NamedTuple):
    key: str  # a puzzle's id, or how the items of a lesson's step begin
    label: str


class Assignment(NamedTuple):
    kind: str  # "lesson" or "pack"
    name: str
    title: str
    tasks: tuple[Task, ...]


class State(Enum):
    UNTOUCHED = "untouched"
    BEGUN = "begun"
    WRONG = "wrong so far"
    REVEALED = "revealed"
    DONE = "done"


class Mark(NamedTuple):
    """One cell of the grid."""

    state: State = State.UNTOUCHED
    stars: int | None = None
    wrong: int = 0  # how many different wrong answers


class WrongAnswer(NamedTuple):
    question: str
    answer: tuple[str, ...]
    replies: tuple[str, ...]
    students: int


def assigned(connection: Connection, code: str) -> tuple[Assignment, ...]:
    """The latest first."""
    query = select(assignments).where(assignments.c.code == code)
    return tuple(
        Assignment(row.kind, row.name, row.title, tuple(Task(*t) for t in json.loads(row.tasks)))
        for row in connection.execute(query.order_by(assignments.c.number.desc())).all()
    )


def marks(
    connection: Connection, code: str, assignment: Assignment, only: str | None = None
) -> dict[tuple[str, str], Mark]:
    """By student and task's key, for every member or `only` one. Untouched tasks are left out."""
    keys = [task.key for task in assignment.tasks]
    if not keys:
        return {}
    students = select(members.c.student).where(members.c.code == code)
    if only:
        students = students.where(members.c.student == only)
    found: dict[tuple[str, str], Mark] = {}
    if assignment.kind == "lesson":
        steps = select(answers.c.student, answers.c.item, answers.c.done).where(
            answers.c.student.in_(students), or_(*map(answers.c.item.startswith, keys))
        )
        # A step that was edited has several items. If any was done, it is read last.
        for student, item, done in connection.execute(steps.order_by(answers.c.done)).all():
            found[student, item[: item.rfind(":") + 1]] = Mark(State.DONE if done else State.BEGUN)
    else:
        solved = select(results.c.student, results.c.item, results.c.stars).where(
            results.c.student.in_(students), results.c.item.in_(keys)
        )
        for student, item, stars in connection.execute(solved).all():
            found[student, item] = Mark(State.DONE if stars else State.REVEALED, stars)
    missed = select(tries.c.student, tries.c.task).where(
        tries.c.code == code, tries.c.student.in_(students), tries.c.task.in_(keys)
    )
    for cell, count in Counter((row[0], row[1]) for row in connection.execute(missed)).items():
        mark = found.get(cell, Mark())
        settled = mark.state in (State.DONE, State.REVEALED)
        found[cell] = Mark(mark.state if settled else State.WRONG, mark.stars, count)
    return found


def commonest(connection: Connection, code: str, key: str, most: int) -> tuple[WrongAnswer, ...]:
    """The wrong answers that most students gave. The order of a circuit's gates doesn't count."""
    query = select(tries).where(tries.c.code == code, tries.c.task == key)
    givers: dict[object, set[str]] = defaultdict(set)
    examples: dict[object, tuple[str, tuple[str, ...], tuple[str, ...]]] = {}
    for row in connection.execute(query.order_by(tries.c.answer, tries.c.replies)).all():
        answer, replies = (tuple(json.loads(text)) for text in (row.answer, row.replies))
        ordered = replies or any(move.startswith("exchange") for move in answer)
        same = row.question, answer if ordered else tuple(sorted(answer))
        givers[same].add(row.student)
        examples.setdefault(same, (row.question, answer, replies))
    found = []
    for group in sorted(examples, key=lambda group: -len(givers[group]))[:most]:
        digest, answer, replies = examples[group]
        text = connection.scalar(
            select(questions.c.text).where(questions.c.code == code, questions.c.digest == digest)
        )
        found.append(WrongAnswer(text or "", answer, replies, len(givers[group])))
    return tuple(found)


def record_try(
    connection: Connection,
    student: str,
    key: str,
    text: str,
    answer: Sequence[str],
    replies: Sequence[str] = (),
) -> None:
    """Keep a wrong try at the question with that text, for each class that is `asking`."""
    digest = sha256(text.encode(errors="replace")).hexdigest()
    given = json.dumps(list(answer))
    for code in asking(connection, student, key):
        own = select(tries.c.question, tries.c.answer).where(
            tries.c.code == code, tries.c.student == student, tries.c.task == key
        )
        before = [tuple(row) for row in connection.execute(own)]
        if (digest, given) in before or len(before) >= MOST_TRIES:
            continue
        stored = select(questions.c.digest).filter_by(code=code, digest=digest)
        if not connection.scalar(stored):
            connection.execute(insert(questions).values(code=code, digest=digest, text=text))
        row = insert(tries).values(code=code, student=student, task=key, number=len(before))
        connection.execute(
            row.values(question=digest, answer=given, replies=json.dumps(list(replies)))
        )


def asking(connection: Connection, student: str, key: str) -> set[str]:
    """The codes of the student's classes that were assigned the task."""
    joined = select(members.c.code).where(members.c.student == student)
    query = select(assignments.c.code, assignments.c.tasks).where(assignments.c.code.in_(joined))
    return {code for code, tasks in connection.execute(query) if key in dict(json.loads(tasks))}
