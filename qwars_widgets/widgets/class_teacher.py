"""A class as its teacher sees it. It is made to be projected."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random

from markupsafe import Markup

from ..content import library
from ..content.lessons import plain_text
from ..engine.errors import QwarsError, counted, quoted
from ..exercises.files import load_exercise
from ..formats.file_writing import safe_name
from ..game.presets import PRESETS, find_preset
from ..markup.tags import Content, address, button, heading, switch, tag
from ..store.class_games import ENDINGS
from ..store.class_work import Assignment, Mark, State, Task
from ..store.classes import Listing, Records, Teaching
from ..store.codes import spaced
from .class_boards import wrong_answer_card
from .class_grid import Marks, games_table, grid, head_count, legend, results_csv
from .class_parts import (
    ClassView,
    box,
    confirmation,
    form,
    students_topic,
    teachers_topic,
    typed_in,
)
from .panel import Event
from .sharing import sharing
from .step import step_prefix
from .watching import reading, writing

# By code: the secret of a class that this kernel has just opened, until its view takes it.
unseen_secrets: dict[str, str] = {}
_TABS = ("Code", "Work", "Games", "Manage")


def assignable() -> dict[str, Assignment]:
    """Every lesson and pack, by the value of its line in the menu."""
    found, paths = [], library.lesson_paths()[0]
    for lesson in library.lessons():
        folder = paths[lesson.name].parent
        steps = (Task(step_prefix(s), _label(s, folder)) for s in dict.fromkeys(lesson.steps))
        found.append(Assignment("lesson", lesson.name, lesson.title, tuple(steps)))
    for pack in library.packs()[0]:
        puzzles = (Task(puzzle.id, puzzle.title) for puzzle in pack.puzzles)
        found.append(Assignment("pack", pack.name, pack.title, tuple(puzzles)))
    return {_value(each): each for each in found}


def _label(step: str, folder: Path) -> str:
    """A step goes by its prompt, or by the path of its exercise."""
    if step.lower().endswith(".toml"):
        with suppress(QwarsError):
            return load_exercise(folder / step).title
    return plain_text(step)


def _value(assignment: Assignment) -> str:
    return f"{assignment.kind}:{assignment.name}"


def _menu(label: str, name: str, options: Content) -> Markup:
    return tag("label.field", tag("span", label), tag("select", options, name=name))


class TeacherView(ClassView):
    """The database is asked at every read and write whether this browser is still a teacher."""

    def __init__(self, listing: Listing, person: str) -> None:
        super().__init__(listing, person, teachers_topic(listing.code))
        # It stays in Python, and is rendered only while the teacher asks to see it.
        self._secret, self._secret_shown = unseen_secrets.pop(listing.code, ""), False
        self._shown: tuple[str, str] | None = None
        self._task: int | None = None
        self._tab, self._notice, self._finished = "Code", "", 0
        self._woken()
        if self._records and self._records.assignments:
            self._tab = "Work"
        self._refresh()

    @cached_property
    def _assignable(self) -> dict[str, Assignment]:
        return assignable()

    @contextmanager
    def _teaching(self) -> Iterator[Teaching]:
        topics = students_topic(self._code), teachers_topic(self._code)
        with writing(*topics, but=self._port) as connection:
            yield Teaching(connection, self._code, self._person)

    def _read(self) -> Records:
        with reading() as connection:
            teaching = Teaching(connection, self._code, self._person)
            records = teaching.records(self._shown, self._task)
        finished = sum(pairing.result in ENDINGS for pairing in records.pairings)
        if finished != self._finished:
            self._finished = finished
            with writing() as connection:
                Teaching(connection, self._code, self._person).keep_results()
        return records

    def _do_tab(self, event: Event) -> None:
        if event.get("value") in _TABS:
            self._tab, self._asking, self._secret_shown = event["value"], "", False
        self._update()

    def _do_assign(self, event: Event) -> None:
        choice = typed_in(event, "work")
        if choice not in self._assignable:
            raise QwarsError(f"There is no lesson or pack {quoted(choice)}. Choose from the list.")
        with self._teaching() as teaching:
            teaching.assign(self._assignable[choice])
        self._shown = self._task = None
        self._update()

    def _do_show(self, event: Event) -> None:
        kind, _, name = typed_in(event, "value").partition(":")
        self._shown, self._task = (kind, name), None
        self._update()

    def _do_task(self, event: Event) -> None:
        value = typed_in(event, "value")
        task = int(value) if value.isdecimal() and len(value) < 6 else None
        self._task = None if task == self._task else task
        self._update()
        self.send({"do": "look", "at": ".qw-class-answers"})

    def _do_option(self, event: Event) -> None:
        with self._teaching() as teaching:
            teaching.hide_names(bool(event.get("value")))
        self._update()

    def _do_pair(self, event: Event) -> None:
        """The form says which round it was for, so a double click starts one."""
        preset = find_preset(typed_in(event, "preset"))
        with self._teaching() as teaching:
            if typed_in(event, "round") == str(_next_round(teaching.records())):
                teaching.pair_off(preset.title, partial(preset.recipe.setup, None), Random())
        self._update()

    def _do_download(self, _event: Event) -> None:
        with reading() as connection:
            records = Teaching(connection, self._code, self._person).all_records()
        self._download(f"{safe_name(records.title)}-results.csv", results_csv(records))

    def _do_secret(self, _event: Event) -> None:
        self._secret_shown = not self._secret_shown
        self._update()

    def _do_ask(self, event: Event) -> None:
        self._asking = typed_in(event, "value")
        self._refresh()

    def _do_confirm(self, _event: Event) -> None:
        (action, _, who), self._asking = self._asking.partition(":"), ""
        with self._teaching() as teaching:
            secret = teaching.renew_secret() if action == "renew" else ""
            if action == "delete":
                teaching.delete()
            for member in teaching.records().members if action == "remove" else ():
                if _handle(member.student) == who:
                    teaching.remove(member.student)
        if secret:
            self._secret, self._secret_shown = secret, False
        if action == "delete":
            self._records, self._notice = None, "The class and its data have been deleted."
        self._update()

    def _code_tab(self, records: Records, names: dict[str, str]) -> Content:
        joined = () if records.names_hidden else (tag("li", tag("bdi", n)) for n in names.values())
        advice = "Open the link, or choose Join a class on the home page and type the code."
        advice += " To teach from another browser, note your secret under Manage." * bool(
            self._secret
        )
        return [
            tag("div.class-box.class-poster", sharing("class", self._code, self._page)),
            tag("p.help", advice),
            tag("ul.class-names", joined),
        ]

    def _work_tab(self, records: Records, names: dict[str, str]) -> Content:
        groups = (
            tag(
                "optgroup",
                (
                    tag("option", each.title, value=value)
                    for value, each in self._assignable.items()
                    if each.kind == kind
                ),
                label=label,
            )
            for kind, label in (("lesson", "Lessons"), ("pack", "Packs of puzzles"))
        )
        assign = form("assign", "Assign", _menu("Lesson or pack", "work", groups))
        if not records.work:
            return tag("div.stack", assign, tag("p.help", "Nothing is assigned yet."))
        ((assignment, marks),) = records.work
        given = (
            button(
                each.title,
                "show",
                "chip",
                value=_value(each),
                aria_pressed=str(each == assignment).lower(),
            )
            for each in records.assignments
        )
        return tag(
            "div.stack",
            tag("div.class-top", tag("div.row", given), legend()),
            grid(assignment, names, marks, self._task),
            tag("div.class-answers.stack", self._answers(records, assignment, marks)),
            assign,
        )

    def _answers(self, records: Records, assignment: Assignment, marks: Marks) -> Content:
        index = self._task
        if index is None or index >= len(assignment.tasks):
            return tag("p.help", "Choose a column’s number to see its commonest wrong answers.")
        key, label = assignment.tasks[index]
        states = [marks.get((member.student, key), Mark()).state for member in records.members]
        counts = (f"{states.count(state)} {state.value}" for state in State if state in states)
        cards = tag("div.cards", map(wrong_answer_card, records.wrong))
        return [
            tag("h2", f"{index + 1}. {label}"),
            tag("p", " · ".join(counts)),
            cards if records.wrong else tag("p.help", "Nobody has given a wrong answer to this."),
        ]

    def _games_tab(self, records: Records, names: dict[str, str]) -> Content:
        presets = (tag("option", preset.title, value=name) for name, preset in PRESETS.items())
        number = tag("input", type="hidden", name="round", value=_next_round(records))
        advice = (
            "Pairs are drawn at random. Of an odd number, one who has sat out least sits out, "
            "and is offered the computer."
        )
        return tag(
            "div.stack",
            form("pair", "Pair everyone off", _menu("Game", "preset", presets), number),
            tag("p.help", advice),
            games_table(records.pairings, names),
        )

    def _asked(self, action: str, label: str, question: str, yes: str) -> Markup:
        if self._asking == action:
            return confirmation(question, yes, "confirm")
        return button(label, "ask", value=action)

    def _manage_tab(self, records: Records, names: dict[str, str]) -> Content:
        shown = self._secret_shown
        secret = box(
            "Teacher’s secret",
            tag(
                "p",
                "This browser gets back in by itself. Any other needs the secret, under Teach, "
                "Open a class. Turn off the projector before you show it, and write it down.",
            ),
            tag("p.class-code", self._secret) if shown and self._secret else None,
            button(f"{'Hide' if shown else 'Show'} the secret", "secret")
            if self._secret
            else tag("small", "Only its hash is stored, so it can’t be shown again."),
            self._asked(
                "renew",
                "Make a new secret",
                "The old secret will stop working, and other browsers will need the new one.",
                "Yes, replace it",
            ),
        )
        data = box(
            "Results and data",
            tag("p", "The file has a row for each student and step, puzzle or game, with names."),
            button("Download results as CSV", "download"),
            self._asked(
                "delete",
                "Delete the class",
                f"Delete this class for good, with its {counted(len(names), 'nickname')}, its "
                "assignments, wrong answers and games? Students keep their own progress.",
                "Yes, delete it",
            ),
        )
        removals = [
            self._asked(
                f"remove:{_handle(student)}",
                f"Remove {name}",
                f"Remove {name}, and their wrong answers? They can join again.",
                "Yes, remove",
            )
            for student, name in names.items()
        ]
        students = box("Students", tag("div.row", removals)) if removals else None
        return [tag("div.halves", secret, data), students]

    def _render(self) -> Markup:
        records = self._records
        if not records:
            back = tag("a.button", "Open a class", href=address(view="class", role="teacher"))
            return tag(
                "div.page.class-narrow",
                heading(self._title, ""),
                self._messages(self._notice),
                tag("div.row.centred", back),
            )
        names = dict(iter(records.members))
        if records.names_hidden:
            # In alphabetical order, the rows would still say who is who.
            names = {student: f"Student {n}" for n, student in enumerate(sorted(names), 1)}
        tabs = (
            button(tab, "tab", value=tab, aria_pressed=str(tab == self._tab).lower())
            for tab in _TABS
        )
        top = tag(
            "header.class-top",
            tag("h1", records.title),
            tag("span.class-code", spaced(self._code), hidden=self._tab == "Code"),
            tag("b", head_count(records.members), aria_live="polite"),
            switch("Hide names", "names", records.names_hidden),
            tag("div.tabs", tabs, role="group", aria_label="The part on show"),
        )
        body = getattr(self, f"_{self._tab.lower()}_tab")(records, names)
        return tag(
            "div.page.class", top, self._messages(), tag("div.stack", body, data_key=self._tab)
        )


def _next_round(records: Records) -> int:
    return max((pairing.round for pairing in records.pairings), default=0) + 1


def _handle(student: str) -> str:
    """Enough of a student's hash to tell them from the others."""
    return student[:12]
