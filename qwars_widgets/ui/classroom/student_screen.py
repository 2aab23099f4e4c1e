"""A class as a student sees it: a nickname to choose, then the work and the games."""

from collections.abc import Mapping

from markupsafe import Markup

from ...classroom.classes import ClassListing
from ...classroom.games import Pairing
from ...classroom.membership import Membership
from ...classroom.records import ClassRecords
from ...classroom.work import ClassWork, WorkState
from ...engine.errors import counted
from ...markup.tags import Content, tag
from ..core.controls import address, button, field, fold, lesson_link, link_button
from ..core.screen import Actions, Event
from .class_screen import ClassScreen, students_topic, teachers_topic
from .grid import sign
from .parts import box, confirmation, form, typed_in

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


class StudentScreen(ClassScreen):
    def __init__(self, listing: ClassListing, person: str) -> None:
        super().__init__(listing, person, students_topic(listing.code))
        self._news: object = None

    def actions(self) -> Actions:
        own = {"pulse": self._pulse, "join": self._join, "leave": self._leave_class}
        return {**super().actions(), **own}

    def _read(self) -> ClassRecords:
        with self.host.shared.reading() as rows:
            news = rows.classes.news(self._code, self._person)
            if self._records and news == self._news:
                return self._records
            records = Membership(rows.classes, self._code, self._person).records()
        self._news = news
        return records

    def _pulse(self, event: Event) -> None:
        """Work done in another tab is no news, but a pulse comes when this one is shown again."""
        self._news = ()
        self._following.pulse(event)

    def _join(self, event: Event) -> None:
        with self.host.shared.writing(teachers_topic(self._code)) as rows:
            Membership(rows.classes, self._code, self._person).join(typed_in(event, "nickname"))
        self._following.look()

    def _leave_class(self, _event: Event) -> None:
        if self._asking:
            with self.host.shared.writing(teachers_topic(self._code)) as rows:
                Membership(rows.classes, self._code, self._person).leave()
        self._following.look()

    def _puzzle_address(self, key: str) -> str:
        return address(view="puzzles", puzzle=key, **{"class": self._code})

    def _work(self, work: ClassWork) -> Markup:
        assignment = work.assignment
        states = [work.of(self._person, task).state for task in assignment.tasks]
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
        total = counted(len(states), assignment.task_noun)
        done = tag("p", f"{states.count(WorkState.DONE)} of {total} done")
        return box(assignment.title, done, body)

    def _game(self, pairing: Pairing, names: Mapping[str, str]) -> Markup:
        title = f"Your game: round {pairing.round}, {pairing.preset}"
        if not pairing.room:
            alone = link_button("Play the computer", view="new", level="1")
            return box(title, tag("p", "The class is an odd number, so you sit this out."), alone)
        rival = pairing.rival_of(self._person)
        ended = _STANDING.get(pairing.result_for(self._person), "")
        name = tag("bdi", names.get(rival or "", "someone who left"))
        look, label = ("", "See the game") if ended else ("primary", "Play your game")
        link = tag(f"a.button.{look}", label, href=address(room=pairing.room))
        words = tag("p", "Against ", name, f". {ended}")
        return box(title, words, link if pairing.result != "expired" else None)

    def render(self) -> Markup:
        records = self._records
        if not records:
            joining = form("join", "Join", field("Nickname", "nickname", ""))
            words = "Choose a nickname that your teacher will recognise."
            body = tag("div.class-box", joining, tag("small", _SEEN))
            return self._narrow_page(self._title, words, body)
        names = records.nicknames
        nickname = names[self._person]
        parts = [self._game(pairing, names) for pairing in records.pairings[-1:]]
        parts += [self._work(work) for work in records.work]
        waiting = tag("p.note", "Nothing is assigned yet. It will appear here when it is.")
        leaving = (
            confirmation("Leave the class? Your own progress stays yours.", "Yes, leave", "leave")
            if self._asking
            else tag("div.row", button("Leave the class", "ask", value="leave"))
        )
        rename = form("join", "Change", field("Nickname", "nickname", nickname), look="")
        return self._narrow_page(
            records.title,
            f"You have joined as {nickname}.",
            tag("div.stack", parts or waiting, aria_live="polite"),
            fold("Your nickname and your data", tag("p", _SEEN), rename, leaving),
        )
