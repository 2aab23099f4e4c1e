"""What the teacher's screen and a student's share: a class's records, kept up to date."""

from markupsafe import Markup

from ...classroom.classes import ClassListing, NoAccessError
from ...classroom.records import ClassRecords
from ...markup.tags import Content, tag
from ..core.controls import heading
from ..core.screen import Actions, Query, Screen
from ..rooms.following import PULSE_MS, Following


def students_topic(code: str) -> str:
    return f"class:{code}"


def teachers_topic(code: str) -> str:
    return f"teacher:{code}"


class ClassScreen(Screen):
    def __init__(self, listing: ClassListing, person: str, topic: str) -> None:
        super().__init__()
        self._code, self._title, self._person = listing.code, listing.title, person
        self._following = Following(self, topic, person, self._renew)
        self._records: ClassRecords | None = None  # None while this browser has no access
        self._asking = ""  # what awaits confirmation
        self._shut_out = ""  # why it has no access, if it had before
        self._notice = ""  # why the records have gone, where the user asked for that

    def _read(self) -> ClassRecords:
        raise NotImplementedError

    def actions(self) -> Actions:
        return {
            **self._following.actions(),
            "ask": lambda event: self._ask(str(event.get("value"))),
            "dismiss": lambda _: self._ask(""),
        }

    def address(self) -> Query:
        return {"class": self._code}

    def enter(self) -> None:
        self._following.look()

    def _ask(self, question: str) -> None:
        self._asking = question

    def _renew(self) -> bool:
        before = self._records
        try:
            self._records, self._shut_out = self._read(), ""
        except NoAccessError as refusal:
            if before:
                self._records, self._shut_out, self._asking = None, str(refusal), ""
        return self._records != before

    def _messages(self) -> Markup:
        problem = self._following.trouble or ("" if self._notice else self._shut_out)
        line = self.status(problem or self._notice, "bad" if problem else "good")
        shown = self.refusal or problem or self._notice
        return tag("div.notes", line if shown else None, aria_live="polite")

    def _narrow_page(self, title: str, words: str, *content: Content) -> Markup:
        top = heading(title, words), self._messages()
        return tag("div.page.class-narrow", top, content, data_pulse=PULSE_MS)
