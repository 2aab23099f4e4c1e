"""The page of a game, under any rules and against the computer."""

import subprocess
import sys

import pytest

from qwars_widgets.game.moves import PASS
from qwars_widgets.widgets.play import PlayView
from qwars_widgets.widgets.table import Options
from tests.game.test_random_games import SEEDS, random_game


@pytest.mark.parametrize("seed", SEEDS[:60])
def test_the_page_plays_any_game_and_undo_restores_each_state(seed):
    positions = random_game(seed)
    view = PlayView(positions[0], None, Options(flip=seed % 2), lambda: None, lambda _: None)

    def act(action, **details):
        view._receive(view, {"do": action, "by_user": True, **details}, [])
        # On every sixth page, play the animations through as a browser would.
        while view._animating:
            view._receive(view, {"do": "played", "batch": view._batch}, [])
        assert not view._refusal

    act("shown", pixels=300, calm=seed % 6 > 0)
    seen = []
    for _, move in positions[-1].record:
        if move != PASS:
            seen.append((view._game, view.query()))
            act("hover", cell=[0, 0])
            act("move", text=str(move))
    assert view._game == positions[-1]
    act("back")
    for earlier in reversed(seen):
        act("undo")
        assert (view._game, view.query()) == earlier
    view.close()


def test_the_lower_levels_do_not_load_numba():
    script = """
import sys
from qwars_widgets import App
app = App()
for level in (1, 2):
    app._open({"view": "play", "preset": "classic", "level": str(level), "computer": "left"})
    app._play._do_shown({"pixels": 300})
    app._play._thought[1].result()
print("numba" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False"]
