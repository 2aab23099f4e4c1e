"""What the teacher's and the students' views of a class share."""

from markupsafe import Markup

from ..markup.tags import Content, button, tag
from ..store.classes import Listing, NoAccessError, Records
from .panel import Event
from .watching import Watching


def box(title: str, *content: Content) -> Markup:
    return tag("section.class-box", tag("h2", title), content)


def form(action: str, submit: str, *fields: Content, look: str = "primary") -> Markup:
    send = tag(f"button.button.{look}", submit)
    return tag("form.class-form", fields, send, data_do=action, data_key=action, autocomplete="off")


def typed_in(event: Event, name: str) -> str:
    """A form's field. A page can send anything in its place."""
    value = event.get(name)
    return value if isinstance(value, str) else ""


def confirmation(question: str, label: str, action: str) -> Markup:
    choices = tag("div.row", button("Cancel", "dismiss"), button(label, action))
    return tag("div.note.stack", tag("p", question), choices, role="alert")


def students_topic(code: str) -> str:
    return f"class:{code}"


def teachers_topic(code: str) -> str:
    return f"teacher:{code}"


class ClassView(Watching):
    """Subclasses write `_read`. `_records` is None while this browser has no access."""

    def __init__(self, listing: Listing, person: str, topic: str) -> None:
        super().__init__()
        self._code, self._title, self._person = listing.code, listing.title, person
        self._records: Records | None = None
        self._shut_out = ""  # why not, if it had access before
        self._asking = ""  # what awaits confirmation
        self._watch(topic, person)

    def _read(self) -> Records:
        raise NotImplementedError

    def _look(self) -> None:
        before = self._records
        try:
            self._records, self._shut_out = self._read(), ""
        except NoAccessError as refusal:
            if before:
                self._records, self._shut_out, self._asking = None, str(refusal), ""
        if self._records != before:
            self._refresh()

    def _update(self) -> None:
        self._woken()
        self._refresh()

    def _do_dismiss(self, _event: Event) -> None:
        self._asking = ""
        self._refresh()

    def _messages(self, notice: str = "") -> Markup:
        problem = self._trouble or self._shut_out
        shown = self._refusal or problem or notice
        line = self._status(problem or notice, "bad" if problem else "good") if shown else None
        return tag("div.notes", line, aria_live="polite")
