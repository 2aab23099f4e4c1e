"""A class's records, kept up to date for the teacher's screen or a student's."""

from collections.abc import Callable

from markupsafe import Markup

from ...classroom.classes import NoAccessError
from ...classroom.records import ClassRecords
from ...markup.tags import tag
from ..core.screen import Actions, Screen
from ..rooms.following import Following


def students_topic(code: str) -> str:
    return f"class:{code}"


def teachers_topic(code: str) -> str:
    return f"teacher:{code}"


class LiveClass:
    def __init__(
        self, screen: Screen, topic: str, person: str, read: Callable[[], ClassRecords]
    ) -> None:
        self._screen, self._read = screen, read
        self.following = Following(screen, topic, person, self._renew)
        self.records: ClassRecords | None = None  # None while this browser has no access
        self.asking = ""  # what awaits confirmation
        self._shut_out = ""  # why it has no access, if it had before

    def actions(self) -> Actions:
        return {
            **self.following.actions(),
            "ask": lambda event: self.ask(str(event.get("value"))),
            "dismiss": lambda _: self.ask(""),
        }

    def ask(self, question: str) -> None:
        self.asking = question

    def look(self) -> None:
        self.following.look()

    def _renew(self) -> bool:
        before = self.records
        try:
            self.records, self._shut_out = self._read(), ""
        except NoAccessError as refusal:
            if before:
                self.records, self._shut_out, self.asking = None, str(refusal), ""
        return self.records != before

    def messages(self, notice: str = "") -> Markup:
        """A notice says why the records have gone, where the user asked for that."""
        problem = self.following.trouble or ("" if notice else self._shut_out)
        line = self._screen.status(problem or notice, "bad" if problem else "good")
        shown = self._screen.refusal or problem or notice
        return tag("div.notes", line if shown else None, aria_live="polite")
