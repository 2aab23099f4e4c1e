"""A class as a student sees it: a nickname to choose, then the work and the games."""

from collections.abc import Mapping

from markupsafe import Markup

from ..engine.errors import counted
from ..markup.tags import Content, address, button, field, fold, heading, tag
from ..store.class_games import Pairing
from ..store.class_work import Assignment, Mark, State
from ..store.classes import Listing, Membership, Records, news
from .class_grid import Marks, outcome, sign
from .class_parts import (
    ClassView,
    box,
    confirmation,
    form,
    students_topic,
    teachers_topic,
    typed_in,
)
from .pages import lesson_link
from .panel import Event
from .watching import reading, writing

_SEEN = (
    "Your teacher sees your nickname, your games in this class, and your answers to what they "
    "assign, including any from before you joined. They see nothing else that you do here."
)
_STANDING = {
    "won": "You won.",
    "lost": "You lost.",
    "drawn": "It was a draw.",
    "expired": "The room has closed.",
}


class StudentView(ClassView):
    def __init__(self, listing: Listing, person: str) -> None:
        super().__init__(listing, person, students_topic(listing.code))
        self._news: object = None
        self._update()

    def _read(self) -> Records:
        with reading() as connection:
            latest = news(connection, self._code, self._person)
            if self._records and latest == self._news:
                return self._records
            records = Membership(connection, self._code, self._person).records()
        self._news = latest
        return records

    def _do_pulse(self, event: Event) -> None:
        """Work done in another tab is no news, but a pulse comes when this one is shown again."""
        self._news = ()
        super()._do_pulse(event)

    def _do_join(self, event: Event) -> None:
        with writing(teachers_topic(self._code)) as connection:
            Membership(connection, self._code, self._person).join(typed_in(event, "nickname"))
        self._update()

    def _do_ask_leave(self, _event: Event) -> None:
        self._asking = "leave"
        self._refresh()

    def _do_leave(self, _event: Event) -> None:
        if self._asking:
            with writing(teachers_topic(self._code)) as connection:
                Membership(connection, self._code, self._person).leave()
        self._update()

    def _puzzle_address(self, key: str) -> str:
        return address(view="puzzles", puzzle=key, **{"class": self._code})

    def _work(self, assignment: Assignment, marks: Marks) -> Markup:
        states = [marks.get((self._person, key), Mark()).state for key, _ in assignment.tasks]
        body: Content
        if assignment.kind == "lesson":
            body = [
                tag("div.class-marks", map(sign, states)),
                tag("a.button.primary", "Open the lesson", **lesson_link(assignment.name)),
            ]
        else:
            puzzles = (
                tag("li", sign(state), tag("a", label, href=self._puzzle_address(key)))
                for state, (key, label) in zip(states, assignment.tasks, strict=True)
            )
            body = tag("ol.class-tasks", puzzles)
        total = counted(len(states), "step" if assignment.kind == "lesson" else "puzzle")
        return box(assignment.title, tag("p", f"{states.count(State.DONE)} of {total} done"), body)

    def _game(self, pairing: Pairing, names: Mapping[str, str]) -> Markup:
        title = f"Your game: round {pairing.round}, {pairing.preset}"
        if not pairing.room:
            alone = tag("a.button", "Play the computer", href=address(view="new", level="1"))
            return box(title, tag("p", "The class is an odd number, so you sit this out."), alone)
        rival = pairing.right if pairing.left == self._person else pairing.left
        ended = _STANDING.get(outcome(pairing, self._person), "")
        name = tag("bdi", names.get(rival or "", "someone who left"))
        look, label = ("", "See the game") if ended else ("primary", "Play your game")
        link = tag(f"a.button.{look}", label, href=address(room=pairing.room))
        words = tag("p", "Against ", name, f". {ended}")
        return box(title, words, link if pairing.result != "expired" else None)

    def _render(self) -> Markup:
        records = self._records
        if not records:
            joining = form("join", "Join", field("Nickname", "nickname", ""))
            return tag(
                "div.page.class-narrow",
                heading(self._title, "Choose a nickname that your teacher will recognise."),
                self._messages(),
                tag("div.class-box", joining, tag("small", _SEEN)),
            )
        names = dict(iter(records.members))
        nickname = names[self._person]
        parts = [self._game(pairing, names) for pairing in records.pairings[-1:]]
        parts += [self._work(*work) for work in records.work]
        waiting = tag("p.note", "Nothing is assigned yet. It will appear here when it is.")
        leaving = (
            confirmation("Leave the class? Your own progress stays yours.", "Yes, leave", "leave")
            if self._asking
            else tag("div.row", button("Leave the class", "ask_leave"))
        )
        rename = form("join", "Change", field("Nickname", "nickname", nickname), look="")
        return tag(
            "div.page.class-narrow",
            heading(records.title, f"You have joined as {nickname}."),
            self._messages(),
            tag("div.stack", parts or waiting, aria_live="polite"),
            fold("Your nickname and your data", tag("p", _SEEN), rename, leaving),
        )
