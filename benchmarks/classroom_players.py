"""Students who play in rooms through their kernels' websockets, and reload when those break."""

import re
import time
from contextlib import suppress
from html import unescape
from http.client import HTTPException
from random import Random

from websocket import WebSocketException, WebSocketTimeoutException

from qwars_widgets.game.presets import preset_setup
from qwars_widgets.game.rules import Side
from qwars_widgets.game.state import Game
from qwars_widgets.ui.core.shared import PULSE_SECONDS
from tests.pages import Visitor, kernel_of

BROKEN = (OSError, HTTPException, WebSocketException)
ROOM_VIEW = "data-seen"


class Pairing:
    """A room, and every move that either screen has shown, with its place in the game."""

    def __init__(self):
        self.code, self.acknowledged, self.over = None, set(), False


class Student:
    def __init__(self, url, pairing, side, seed):
        self.visitor, self.pairing, self.side = Visitor(url), pairing, side
        self.random = Random(seed)
        self.token = self.random.randbytes(24).hex()
        self.page, self.reloads, self.wrong_seat = None, 0, False

    def arrive(self):
        """Open the app, and invite or join."""
        if self.side is Side.LEFT:
            self._open("/?view=room&invite=left&preset=classic")
            addresses = " ".join(str(message["content"]) for message in self.page.heard)
            self.pairing.code = re.search(r"\?room=(\w+)", addresses)[1]
        else:
            self._open("/")
            deadline = time.monotonic() + 90
            while not self.pairing.code and time.monotonic() < deadline:
                time.sleep(0.02)
            self.page.act(self.app, do="go", value=f"?room={self.pairing.code}", by_user=True)
        self._show_board()

    def _open(self, path):
        status, html = self.visitor.fetch(path)
        if status != 200 or not kernel_of(html):
            raise ConnectionError(f"The page came with status {status}.")
        self.kernel_id = kernel_of(html)
        self.page = self.visitor.connect(self.kernel_id).fetch_widgets()
        self.app = self.page.screen("data-app")
        self.page.act(self.app, do="hello", token=self.token)

    def _show_board(self):
        self.view = self.page.screen(ROOM_VIEW)
        if not self.view:
            raise ConnectionError("The room is not shown.")
        self._pulse()
        self.page.act(self.view, do="shown", pixels=900, calm=False, first=True)

    def _pulse(self):
        self.page.begin(self.view, do="pulse", page="")
        self.next_pulse = time.monotonic() + PULSE_SECONDS

    def _listen(self, seconds):
        """Take what comes for a while, answering as the page's script does."""
        until = time.monotonic() + seconds
        with suppress(WebSocketTimeoutException):
            while (left := until - time.monotonic()) > 0:
                self.page.line.settimeout(left)
                self.page.receive()
        self.page.line.settimeout(60)
        heard, self.page.heard = self.page.heard, []
        for message in heard:
            request = message["content"].get("data", {}).get("content")
            if isinstance(request, dict) and request.get("do") == "await_canvas":
                self.page.begin(self.view, do="played", batch=request["batch"])
        if time.monotonic() > self.next_pulse:
            self._pulse()

    def _read_screen(self):
        """The game as shown, all of which counts as acknowledged, and the screen's step."""
        html = self.page.widgets[self.view.widget]["_html"]
        log = html.partition('role="log"')[2].partition("</ol>")[0]
        lines = (unescape(re.sub("<.*?>", "", each)) for each in re.findall("<li.*?</li>", log))
        moves = [line.partition(": ")[2] for line in lines if not line.endswith("pass")]
        self.pairing.acknowledged.update(enumerate(moves))
        game = Game.start(preset_setup("classic"))
        for move in moves:
            game = game.play(move).after_forced_passes()
        self.wrong_seat |= game.mover is self.side and not game.over and "Your turn" not in html
        return game, re.search(r'data-seen="(\d+)"', html)[1]

    def play(self, deadline, on_sending):
        """Play to the end. `on_sending(student, send)` may do its worst as a move is sent."""
        while time.monotonic() < deadline:
            try:
                if not self.page:
                    self._open(f"/?room={self.pairing.code}")
                    self._show_board()
                    self.reloads += 1
                if self._take_turn(on_sending):
                    self.pairing.over = True
                    return
            except BROKEN:
                if self.page:
                    self.page.close()
                self.page = None
                time.sleep(0.5)

    def _take_turn(self, on_sending):
        self._listen(self.random.uniform(0.2, 1.2))
        game, seen = self._read_screen()
        if not game.over and game.mover is self.side:
            move = str(self.random.choice(game.legal_moves()))
            event = {"do": "move", "text": move, "seen": seen, "by_user": True}
            try:
                self.page.finish(on_sending(self, lambda: self.page.begin(self.view, **event)))
            finally:
                self._read_screen()
        return game.over
