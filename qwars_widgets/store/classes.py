"""Opening, joining and running a class. Each works within its caller's transaction."""

import json
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection, Table, bindparam, delete, func, insert, select, update

from ..engine.errors import LimitError, QwarsError, quoted
from ..game.setup import Setup
from . import class_games, class_work
from .class_games import Pairing
from .class_tables import CLASS_TABLES, assignments, classes, games, members, teachers, tries
from .class_work import Assignment, Mark, WrongAnswer
from .codes import new_code, read_code, spaced

LONGEST_NICKNAME, LONGEST_TITLE = 20, 60
MOST_MEMBERS, MOST_CLASSES = 300, 50
_WRONG_ANSWERS_SHOWN = 6
_DELETED = "This class has been deleted."
_UNSEEN = ("Cc", "Cf", "Cs")
# Built once, since every student's page asks this every second.
_NEWS = select(
    members.c.nickname,
    select(func.max(assignments.c.number)).filter_by(code=bindparam("code")).scalar_subquery(),
    select(func.max(games.c.round)).filter_by(code=bindparam("code")).scalar_subquery(),
).where(members.c.code == bindparam("code"), members.c.student == bindparam("student"))


class NoAccessError(QwarsError):
    """The class is gone, or this browser is no longer in it."""


class Member(NamedTuple):
    student: str
    nickname: str


class Listing(NamedTuple):
    code: str
    title: str
    teaching: bool = False
    joined: bool = False


class Records(NamedTuple):
    """What one person may see of a class."""

    title: str
    names_hidden: bool
    members: tuple[Member, ...]
    assignments: tuple[Assignment, ...]  # the latest first
    work: tuple[tuple[Assignment, dict[tuple[str, str], Mark]], ...]
    pairings: tuple[Pairing, ...]
    wrong: tuple[WrongAnswer, ...] = ()


def open_class(connection: Connection, teacher: str, title: str) -> tuple[str, str]:
    """The new class's code, and its secret, which can never be read back."""
    title = _tidy(title, "class name", LONGEST_TITLE)
    secret = _new_secret()
    if _count(connection, teachers, teacher=teacher) >= MOST_CLASSES:
        raise LimitError(f"A browser can teach {MOST_CLASSES} classes. Delete an old one.")
    while _count(connection, classes, code=(code := new_code())):
        pass
    row = insert(classes).values(code=code, title=title, secret=_hashed(secret))
    connection.execute(row.values(names_hidden=0, opened_at=time.time()))
    connection.execute(insert(teachers).values(code=code, teacher=teacher))
    return code, secret


def let_in(connection: Connection, teacher: str, secret: str) -> str:
    """Make this browser a teacher of the class with that secret, and return its code."""
    code = connection.scalar(select(classes.c.code).filter_by(secret=_hashed(secret)))
    if not code:
        raise QwarsError("No class has that secret. It is not the code that students use.")
    if not _count(connection, teachers, code=code, teacher=teacher):
        connection.execute(insert(teachers).values(code=code, teacher=teacher))
    return str(code)


def find(connection: Connection, person: str, typed: str) -> Listing:
    """The class with a code as it was typed, and this person's place in it."""
    code = read_code(typed)
    return Listing(
        code,
        _title(connection, code),
        bool(_count(connection, teachers, code=code, teacher=person)),
        bool(_count(connection, members, code=code, student=person)),
    )


def classes_of(connection: Connection, person: str) -> list[Listing]:
    """Those that this browser teaches or has joined, the newest first."""
    taught = set(connection.scalars(select(teachers.c.code).filter_by(teacher=person)))
    joined = set(connection.scalars(select(members.c.code).filter_by(student=person)))
    query = select(classes.c.code, classes.c.title).where(classes.c.code.in_(taught | joined))
    return [
        Listing(code, title, code in taught, code in joined)
        for code, title in connection.execute(query.order_by(classes.c.opened_at.desc()))
    ]


def news(connection: Connection, code: str, student: str) -> object:
    """Something cheap to read that changes whenever the teacher does anything for this student."""
    return connection.execute(_NEWS, {"code": code, "student": student}).first()


class Membership:
    """A class as one student has it."""

    def __init__(self, connection: Connection, code: str, student: str) -> None:
        self._title = _title(connection, code, _DELETED)
        self._connection, self.code, self.student = connection, code, student

    def join(self, nickname: str) -> None:
        """Join, or change nickname."""
        nickname = _tidy(nickname, "nickname", LONGEST_NICKNAME)
        names = {"nickname": nickname, "folded": _folded(nickname)}
        own = {"code": self.code, "student": self.student}
        connection = self._connection
        holder = select(members.c.student).filter_by(code=self.code, folded=names["folded"])
        if connection.scalar(holder) not in (None, self.student):
            raise QwarsError(f"Someone in this class is {quoted(nickname)}. Choose another.")
        if _count(connection, members, **own):
            connection.execute(update(members).filter_by(**own).values(names))
        elif _count(connection, members, code=self.code) >= MOST_MEMBERS:
            raise LimitError(f"This class is full: it has {MOST_MEMBERS} students.")
        else:
            connection.execute(insert(members).values(own | names))

    def leave(self) -> None:
        _drop_member(self._connection, self.code, self.student)

    def records(self) -> Records:
        """Their own work and games. The members are themselves, and then their rivals."""
        code, student = self.code, self.student
        connection = self._connection
        own = _members(connection, code, [student])
        if not own:
            raise NoAccessError("You are no longer in this class.")
        given = class_work.assigned(connection, code)
        work = tuple((a, class_work.marks(connection, code, a, student)) for a in given)
        pairings = class_games.pairings(connection, code, student)
        rivals = {who for p in pairings for who in (p.left, p.right) if who} - {student}
        known = own + (_members(connection, code, list(rivals)) if rivals else ())
        return Records(self._title, False, known, given, work, pairings)


class Teaching:
    """A class as its teacher has it. For anyone else, making one is refused."""

    def __init__(self, connection: Connection, code: str, teacher: str) -> None:
        _title(connection, code, _DELETED)
        if not _count(connection, teachers, code=code, teacher=teacher):
            raise NoAccessError("This browser needs the teacher’s secret to open this class.")
        self._connection, self.code, self.teacher = connection, code, teacher

    def records(self, shown: tuple[str, str] | None = None, task: int | None = None) -> Records:
        """With the work on one assignment, by its kind and name, or else on the latest."""
        connection = self._connection
        given = class_work.assigned(connection, self.code)
        chosen = [a for a in given if (a.kind, a.name) == shown] or given[:1]
        records = self._records(connection, given, chosen)
        if not chosen or task is None or not 0 <= task < len(chosen[0].tasks):
            return records
        key = chosen[0].tasks[task].key
        wrong = class_work.commonest(connection, self.code, key, _WRONG_ANSWERS_SHOWN)
        return records._replace(wrong=wrong)

    def all_records(self) -> Records:
        """With the work on every assignment, the earliest first."""
        connection = self._connection
        given = class_work.assigned(connection, self.code)
        return self._records(connection, given, given[::-1])

    def _records(
        self, connection: Connection, given: tuple[Assignment, ...], chosen: Sequence[Assignment]
    ) -> Records:
        row = connection.execute(select(classes).filter_by(code=self.code)).one()
        work = tuple((a, class_work.marks(connection, self.code, a)) for a in chosen)
        everyone = _members(connection, self.code)
        pairings = class_games.pairings(connection, self.code)
        return Records(row.title, bool(row.names_hidden), everyone, given, work, pairings)

    def assign(self, assignment: Assignment) -> None:
        """Assigning something again makes it the latest, and keeps the work on it."""
        kind, name, title, tasks = assignment
        key = {"code": self.code, "kind": kind, "name": name}
        connection = self._connection
        last = select(func.max(assignments.c.number)).filter_by(code=self.code)
        number = (connection.scalar(last) or 0) + 1
        connection.execute(delete(assignments).filter_by(**key))
        row = insert(assignments).values(key)
        connection.execute(row.values(title=title, tasks=json.dumps(tasks), number=number))

    def hide_names(self, hidden: bool) -> None:
        connection = self._connection
        row = update(classes).filter_by(code=self.code)
        connection.execute(row.values(names_hidden=int(hidden)))

    def remove(self, student: str) -> None:
        _drop_member(self._connection, self.code, student)

    def pair_off(self, preset: str, deal: Callable[[], Setup], random: Random) -> None:
        """A new round of games. Of an odd number, one who has sat out least sits out."""
        connection = self._connection
        names = dict(iter(_members(connection, self.code)))
        if len(names) < 2:
            raise QwarsError("Games need at least two students in the class.")
        before = class_games.pairings(connection, self.code)
        rested = Counter(pairing.left for pairing in before if not pairing.right)
        order = random.sample(list(names), len(names))
        if len(order) % 2:
            order.append(order.pop(order.index(min(order, key=rested.__getitem__))))
        number = max((pairing.round for pairing in before), default=0) + 1
        seated = {student: names[student] for student in order}
        class_games.start_round(connection, self.code, number, preset, deal, seated)

    def keep_results(self) -> None:
        class_games.keep_results(self._connection, self.code)

    def renew_secret(self) -> str:
        """The old secret stops working, and every other browser is shut out."""
        secret = _new_secret()
        connection = self._connection
        row = update(classes).filter_by(code=self.code)
        connection.execute(row.values(secret=_hashed(secret)))
        others = teachers.c.code == self.code, teachers.c.teacher != self.teacher
        connection.execute(delete(teachers).where(*others))
        return secret

    def delete(self) -> None:
        """All of the class, with its games. Students' own progress is not the class's."""
        connection = self._connection
        class_games.delete_rooms(connection, self.code)
        for table in CLASS_TABLES:
            connection.execute(delete(table).filter_by(code=self.code))


def _count(connection: Connection, table: Table, **wanted: str) -> int:
    return connection.scalar(select(func.count()).select_from(table).filter_by(**wanted)) or 0


def _title(connection: Connection, code: str, missing: str = "") -> str:
    title = connection.scalar(select(classes.c.title).filter_by(code=code))
    if title is None:
        advice = "Check it with your teacher: the class may have been deleted."
        raise NoAccessError(missing or f"No class has the code {spaced(code)}. {advice}")
    return str(title)


def _members(connection: Connection, code: str, only: Sequence[str] = ()) -> tuple[Member, ...]:
    query = select(members.c.student, members.c.nickname).filter_by(code=code)
    if only:
        query = query.where(members.c.student.in_(only))
    found = (Member(*row) for row in connection.execute(query))
    return tuple(sorted(found, key=lambda member: _folded(member.nickname)))


def _drop_member(connection: Connection, code: str, student: str) -> None:
    for table in (tries, members):
        connection.execute(delete(table).filter_by(code=code, student=student))


def _tidy(text: str, noun: str, longest: int) -> str:
    """One line, without the control characters that could hide or reorder what is around it."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    # Some scripts, and emoji, need the two joiners.
    kept = (c for c in spaced if c in "\u200c\u200d" or unicodedata.category(c) not in _UNSEEN)
    tidy = " ".join("".join(kept).split())
    if not _folded(tidy):
        raise QwarsError(f"Type a {noun} first.")
    if len(tidy) > longest:
        raise LimitError(f"A {noun} has at most {longest} characters, not {len(tidy):,}.")
    return tidy


def _folded(name: str) -> str:
    """Case, spaces and width don't tell two nicknames apart.

    >>> _folded("Ａda  L") == _folded("adal")
    True
    """
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in _UNSEEN)


def _new_secret() -> str:
    """Three codes: 120 bits."""
    return "-".join(spaced(new_code()) for _ in range(3))


def _hashed(secret: str) -> str:
    """A secret is too long to guess, so a fast hash is enough. Case and spacing don't count."""
    plain = "".join(filter(str.isalnum, secret.upper())).translate(str.maketrans("OIL", "011"))
    return sha256(plain.encode()).hexdigest()
