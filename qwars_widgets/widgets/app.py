"""The app: one page whose views change in place, each with an address."""

import os
import time
from dataclasses import asdict
from urllib.parse import parse_qsl

from markupsafe import Markup

from ..content import library
from ..content.examples import example
from ..engine.errors import QwarsError, counted, quoted
from ..formats.links import game_from_query, study_from_link
from ..game.presets import preset_setup
from ..game.state import Game
from ..markup.tags import address, tag
from . import pages
from .learner import Learner
from .lesson_list import lesson_list
from .navigation import navigation
from .new_game import CustomGame
from .opponent import Computer
from .panel import Event, Panel, slot, uploaded
from .play import PlayView, first_game_points
from .review import ReviewView
from .sandbox import Sandbox
from .table import Options
from .visit import ROUTES, Query, Visit

_LONGEST_ANIMATION = 30


def _read_address(text: str) -> Query:
    return dict(parse_qsl(text.removeprefix("?")))


class App(Panel):
    """The whole app as one widget: home, rules, games, lessons and puzzles.

    >>> App()
    <App>
    """

    def __init__(self) -> None:
        super().__init__()
        query = _read_address(os.environ.get("QUERY_STRING", ""))
        self._options = Options(**{k: query[k] == "1" for k in asdict(Options()) if k in query})
        self._view, self._query = "home", {"view": "home"}
        self._body = Markup()
        self._play: PlayView | None = None
        self._sandbox: Sandbox | None = None
        self._held: Panel | None = None
        self._retired: list[tuple[float, Panel]] = []
        self._learner = Learner()
        self._notice = ""
        # The address of the last game in this browser; None until the page has said.
        self._remembered: Query | None = None
        try:
            self._show(query)
        except QwarsError as refusal:
            self._show({})
            self._refusal = str(refusal)
        self._refresh()

    def _show(self, query: Query) -> None:
        """Change view. A refusal leaves everything as it was."""
        view = query.get("view") or next((key for key in query if key in ROUTES), "home")
        view = view.lower()
        held = self._held
        if view == "play":
            self._body = self._play_view(query)
        elif view in ROUTES:
            shown, query = Visit(self._learner, self._options, self._open, self._keep).open(
                view, query
            )
            self._body = self._hold(shown) if isinstance(shown, Panel) else shown
        elif view == "sandbox":
            self._body = self._sandbox_view(query)
        elif view == "home":
            self._body = pages.home(can_continue=bool(self._play or self._remembered))
        elif view == "lessons":
            self._body = lesson_list(library.lessons(), self._learner, library.lesson_paths()[1])
        elif view == "teach":
            self._body = pages.teach()
        elif view == "rules":
            self._body = pages.rules()
        elif view == "new":
            self._body = pages.new_game(Computer.from_query(query))
        elif view == "custom":
            self._body = self._custom_view(query)
        elif view == "review":
            back = {**query, "view": "play"}
            self._body = self._hold(ReviewView(game_from_query(query), self._options, back))
        else:
            raise QwarsError(f"There is no view {quoted(view)}. Choose one from the bar above.")
        if held:
            held._leave()
        # An address such as ?room=CODE names its view by a key.
        self._view, self._notice = view, ""
        self._query = query if view in query else {**query, "view": view}

    def _custom_view(self, query: Query) -> Markup:
        """The form, as it was left if the address is the same, so that a set-up can be adjusted."""
        computer, preset = Computer.from_query(query), query.get("preset", "standard")
        seats, form = computer.query() if computer else {}, self._held
        if isinstance(form, CustomGame) and (form._preset, form._seats) == (preset, seats):
            return slot(form)
        return self._hold(CustomGame(preset, self._open, seats))

    def _sandbox_view(self, query: Query) -> Markup:
        """The sandbox keeps its history while other views are open."""
        kept, study = self._sandbox, None
        if "setup" in query:
            study = study_from_link(query["setup"])
        elif "example" in query or not kept:
            study = example(query.get("example", "repetition"))
        if not kept:
            assert study
            self._sandbox = kept = Sandbox._of(study, self._publish)
        elif study and study != kept._case.study:
            kept._open_study("a link", study)
        return slot(kept)

    def _hold(self, view: Panel) -> Markup:
        """Show a view that is dropped when the next one comes, unlike the game."""
        self._retire(self._held)
        self._held = view
        return slot(view)

    def _retire(self, view: Panel | None) -> None:
        """Close views once the browser can no longer be playing their last frames."""
        while self._retired and time.monotonic() - self._retired[0][0] > _LONGEST_ANIMATION:
            self._retired.pop(0)[1].close()
        if view:
            self._retired.append((time.monotonic(), view))

    def _play_view(self, query: Query) -> Markup:
        if "setup" in query:
            self._start(game_from_query(query), query)
        elif "preset" in query:
            self._start(Game.start(preset_setup(query["preset"], query.get("seed"))), query)
        elif not self._play:
            if self._remembered is None:
                return Markup()
            last, self._remembered = self._remembered, {}
            return self._play_view(last if "setup" in last else {"preset": "standard"})
        return slot(self._play)

    def _start(self, game: Game, query: Query) -> None:
        computer = Computer.from_query(query)
        self._retire(self._play)
        self._play = PlayView(
            game, first_game_points(query), self._options, self._publish, self._open, computer
        )

    def _open(self, query: Query, *, push: bool = True) -> None:
        self._show(query)
        self._refresh()
        self._publish(push=push)

    def _keep(self, query: Query) -> None:
        if query.get("view") == self._view:
            self._query = query
            self._publish()

    def _publish(self, *, push: bool = False) -> None:
        """Put the view in the browser's address bar, where a reload will find it."""
        defaults = asdict(Options())
        playing = self._play if self._view == "play" else None
        query = (
            playing.query()
            if playing
            else {k: v for k, v in self._query.items() if k not in defaults}
        )
        if self._sandbox and self._view == "sandbox":
            query = self._sandbox._query()
        chosen = {k: str(int(on)) for k, on in asdict(self._options).items() if on != defaults[k]}
        remember = address(**query) if playing and "moves" in query else None
        self.send(
            {
                "do": "address",
                "value": address(**query, **chosen),
                "push": push,
                "remember": remember,
            }
        )

    def _do_hello(self, event: Event) -> None:
        self._remembered = _read_address(event.get("remembered") or "")
        self._learner.identify(event.get("token"))
        if self._held and self._body == slot(self._held):
            self._held._refresh()
        elif self._view in ("home", "lessons", *ROUTES) or not self._body:
            self._show(self._query)
            self._refresh()
        if not self._refusal:
            self._publish()

    def _do_export(self, _event: Event) -> None:
        self._download("quantum-wars-progress.json", self._learner.progress.export())

    def _do_import(self, event: Event) -> None:
        added = self._learner.progress.merge(*uploaded(event))
        self._show(self._query)
        self._notice = (
            f"Imported {counted(added, 'new or better result')}."
            if added
            else "There is nothing new in that file."
        )
        self._refresh()

    def _do_go(self, event: Event) -> None:
        self._open(_read_address(event["value"]))

    def _do_return(self, event: Event) -> None:
        """Back or Forward. An older address of the game in progress does not rewind it."""
        query = _read_address(event["value"])
        now = self._play.query() if self._play else {}
        same_game = all(
            query.get(key) == now.get(key)
            for key in ("view", "setup", "match", "computer", "level")
        )
        if (
            same_game
            and now.get("moves", "").startswith(query.get("moves", ""))
            and "moves" in query
        ):
            query = {"view": "play"}
        self._open(query, push=False)

    def _render(self) -> Markup:
        view = self._view
        words, tone = (self._refusal, "bad") if self._refusal else (self._notice, "good")
        alert = tag(f"p.status.{tone}", words, role="alert") if words else None
        body = tag("div", self._body, data_key=view)
        return tag(
            "div.app",
            navigation(view),
            tag("main", tag("div", alert), body),
            data_app=True,
        )
