"""The way into a class: a student's code, or a teacher's new class or secret."""

from collections.abc import Callable

from markupsafe import Markup

from ..markup.tags import Content, address, field, heading, tag
from ..store import classes
from ..store.codes import spaced
from .class_parts import box, form, typed_in
from .class_teacher import unseen_secrets
from .panel import Event, Panel
from .visit import Query
from .watching import reading, writing


class Entrance(Panel):
    def __init__(
        self,
        person: str,
        go: Callable[[Query], None],
        *,
        teaching: bool = False,
        refusal: str = "",
        typed: str = "",
    ) -> None:
        with reading() as connection:
            self._listed = classes.classes_of(connection, person)
        super().__init__()
        self._person, self._go, self._teaching = person, go, teaching
        self._refusal, self._typed = refusal, typed[:100]
        self._opened = False
        self._refresh()

    def _do_find(self, event: Event) -> None:
        with reading() as connection:
            found = classes.find(connection, self._person, typed_in(event, "code"))
        self._go({"class": found.code})

    def _do_open(self, event: Event) -> None:
        if self._opened:
            return  # A double click opens one class.
        with writing() as connection:
            code, secret = classes.open_class(connection, self._person, typed_in(event, "title"))
        self._opened, unseen_secrets[code] = True, secret
        self._go({"class": code})

    def _do_unlock(self, event: Event) -> None:
        with writing() as connection:
            code = classes.let_in(connection, self._person, typed_in(event, "secret"))
        self._go({"class": code})

    def _for_teachers(self) -> Content:
        secret = tag("input", type="password", name="secret", autocomplete="off")
        return [
            box("A new class", form("open", "Open the class", field("Class name", "title", ""))),
            box(
                "A class opened in another browser",
                form(
                    "unlock",
                    "Go to the class",
                    tag("label.field", tag("span", "Teacher’s secret"), secret),
                    look="",
                ),
                tag("small", "That browser shows the secret under Manage."),
            ),
        ]

    def _render(self) -> Markup:
        if self._teaching:
            top = heading("Open a class", "Students join with its code. Nobody needs an account.")
            forms = self._for_teachers()
        else:
            top = heading("Join a class", "Type the code that your teacher is showing.")
            code = field("Class code", "code", self._typed, "such as K7Q4-2MXB")
            forms = tag("div.class-box", form("find", "Find the class", code))
        links = [
            tag(
                "a.button",
                tag("bdi", each.title),
                f"\N{NO-BREAK SPACE}· {spaced(each.code)}",
                href=address(**{"class": each.code}),
            )
            for each in self._listed
        ]
        return tag(
            "div.page.class-narrow",
            top,
            tag("div", self._status("") if self._refusal else None, aria_live="polite"),
            forms,
            box("Your classes", tag("div.row", links)) if links else None,
        )
