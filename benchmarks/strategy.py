"""The data of the strategy notebook's charts. Every game is seeded.

Run it with `python -m benchmarks.strategy [CHART …]`. It rewrites the package's findings.json.
"""

import json
import sys
from collections import Counter
from multiprocessing import Pool

from benchmarks.self_play import affordable_level, outcome, play_all, tally
from qwars_widgets.engine.pauli import weight
from qwars_widgets.game.hand import Hand
from qwars_widgets.game.presets import PRESETS
from qwars_widgets.game.recipe import Recipe
from qwars_widgets.game.state import Game
from qwars_widgets.search.mirror import MIRROR_TRIALS
from qwars_widgets.search.solver import solve_game
from qwars_widgets.ui.lessons.findings import DATA

GAMES = 400
DEALS = {(2, 2): 12, (2, 3): 12, (3, 3): 24, (3, 4): 24, (4, 3): 24, (4, 4): 12}


def self_play(label, recipe, level=None):
    level = level or affordable_level(recipe)
    return {"label": label, "level": level, **tally(recipe, (level, level), GAMES)}


def solved(job):
    """A deal's value, and on smaller boards the share of first moves that keep it."""
    size, seed = job
    game = Game.start(Recipe(*size).setup(seed))
    solution = solve_game(game, all_moves=size != (4, 4))
    assert solution.exact
    return solution.value, len(solution.best_moves) / len(game.legal_moves())


def boards():
    with Pool() as pool:
        for size, deals in DEALS.items():
            values, kept = zip(*pool.map(solved, [(size, n) for n in range(deals)], 1), strict=True)
            note = f" On average {sum(kept) / deals:.0%} of first moves are best."
            yield {
                "label": "{} wires × {} columns".format(*size),
                "wins": sum(value > 0 for value in values),
                "draws": values.count(0),
                "losses": sum(value < 0 for value in values),
                "values": sorted(set(values)),
                "note": "" if size == (4, 4) else note,
            }
    yield self_play("5 wires × 5 columns", Recipe())


def mirror():
    for label, recipe in MIRROR_TRIALS.items():
        level = affordable_level(recipe)
        yield {"label": label, "level": level, **tally(recipe, (level, "mirror"), 100)}


def presets():
    for preset in PRESETS.values():
        yield self_play(preset.title, preset.recipe)


def draws():
    """Tie-breaks applied to the standard games after the event, and other rules."""
    games = play_all(Recipe(), (3, 3), GAMES)

    def wires_held(game):
        left, right = (weight(trail.end.pauli) for trail in game.forecast().trails)
        return left - right

    tie_breaks = {
        "Standard": lambda game: 0,
        "Ties to the second player": lambda game: -1,
        "Ties to the higher weight": wires_held,
        "Ties against the last gate": lambda game: 1 if game.record[-1][0] else -1,
    }
    for label, margin in tie_breaks.items():
        broken = (("draws", "wins", "losses")[(m > 0) - (m < 0)] for m in map(margin, games))
        count = Counter(
            b if outcome(g) == "draws" else outcome(g) for g, b in zip(games, broken, strict=True)
        )
        yield {"label": label, "level": 3, **{k: count[k] for k in ("wins", "draws", "losses")}}
    yield self_play("Six by six", Recipe(6, 6))
    more = Hand.of({"H": "any", "CX": "any", "M": 1, "S": 2, "CZ": 2})
    yield self_play("Six by six, with S and CZ", Recipe(6, 6, hand=more))
    yield self_play("Standard, at level 2", Recipe(), level=2)
    yield self_play("Decider", PRESETS["decider"].recipe)


if __name__ == "__main__":
    charts = {chart.__name__: chart for chart in (boards, mirror, presets, draws)}
    for name in sys.argv[1:] or charts:
        rows = []
        for row in charts[name]():
            print(name, row, flush=True)
            rows.append(row)
        data = json.loads(DATA.read_text(encoding="utf-8")) if DATA.exists() else {}
        DATA.write_text(json.dumps({**data, name: rows}, indent=1) + "\n", encoding="utf-8")
