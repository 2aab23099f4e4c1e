"""The app: one page whose views change in place, each with an address."""

from collections.abc import Sequence

from markupsafe import Markup

from ...engine.errors import QwarsError, counted
from ...markup.tags import tag
from ..core.controls import address
from ..core.options import LABELS, Options
from ..core.screen import Actions, Event, Query, Screen, uploaded
from ..core.visit import View, Visit
from .navigation import navigation
from .router import ROUTES, open_view, read_address, view_name


class App(Screen):
    """The whole app as one widget: home, rules, games, lessons and puzzles.

    >>> App()
    <App>
    """

    def __init__(self) -> None:
        super().__init__()
        self._name, self._query = "home", Query()
        self._view: View = None
        self._notice = ""
        self._published: str | None = None
        self._push = False  # whether the next address is a new entry in the browser's history

    def enter(self) -> None:
        query = read_address(self.host.address)
        self._visit = Visit(self.host, Options.from_query(query), self._go)
        try:
            self._open(query)
        except QwarsError:
            self._open({})
            raise

    def actions(self) -> Actions:
        return {
            "hello": self._hello,
            "go": lambda event: self._go(read_address(event["value"])),
            "return": lambda event: self._open(read_address(event["value"]), returning=True),
            "export": self._export,
            "import": self._import,
        }

    def children(self) -> Sequence[Screen]:
        return [self._view] if isinstance(self._view, Screen) else []

    def poster(self) -> None:
        """The app is of no use without a kernel."""

    def _open(self, query: Query, *, returning: bool = False) -> None:
        """Change view. A refusal leaves everything as it was."""
        name, self._visit.returning = view_name(query), returning
        self._view = open_view(name, query, self._visit)
        self._name, self._query, self._notice, self.refusal = name, query, "", ""
        self._published = None

    def _go(self, query: Query) -> None:
        self._open(query)
        self._push = True

    def _hello(self, event: Event) -> None:
        self._visit.last_game = read_address(event.get("remembered") or "")
        self.host.identify(event.get("token"))
        self._published, refusal = None, self.refusal
        if not isinstance(self._view, Screen):
            self._open(self._query)
        self.refusal = refusal

    def _export(self, _event: Event) -> None:
        self.download("quantum-wars-progress.json", self.host.learner.progress.export())

    def _import(self, event: Event) -> None:
        added = self.host.learner.progress.merge(*uploaded(event))
        self._open(self._query)
        self._notice = (
            f"Imported {counted(added, 'new or better result')}."
            if added
            else "There is nothing new in that file."
        )

    def address(self) -> Query:
        if own := isinstance(self._view, Screen) and self._view.address():
            return own
        query = {key: value for key, value in self._query.items() if key not in LABELS}
        return query if self._name in query else {**query, "view": self._name}

    def update(self) -> None:
        """Put the view in the browser's address bar, where a reload will find it."""
        query = self.address()
        whole = address(**query, **self._visit.options.query())
        # A wrong address stays in the bar, beside its refusal, so that it can be mended.
        if whole != self._published and not self.refusal:
            remember = address(**query) if self._name == "play" and "moves" in query else None
            self.ask_page("address", value=whole, push=self._push, remember=remember)
        self._published, self._push = whole, False

    def render(self) -> Markup:
        words, tone = (self.refusal, "bad") if self.refusal else (self._notice, "good")
        alert = tag(f"p.status.{tone}", words, role="alert") if words else None
        view = self._view.embedded() if isinstance(self._view, Screen) else self._view
        main = tag("main", tag("div", alert), tag("div", view, data_key=self._name))
        return tag("div.app", navigation(ROUTES[self._name].tab), main, data_app=True)
