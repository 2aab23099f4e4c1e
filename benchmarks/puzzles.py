"""Judging an answer beside redrawing its board, on every shipped puzzle; and the generator."""

import time
from collections import defaultdict
from statistics import median

from qwars_widgets.content import library
from qwars_widgets.exercises.checking import LEVELS
from qwars_widgets.exercises.generating import generate
from qwars_widgets.exercises.practice import PRACTISED
from qwars_widgets.hosts.jupyter.widget import ScreenWidget
from qwars_widgets.search.budget import Budget
from qwars_widgets.ui.exercises.forms import answer_screen
from qwars_widgets.ui.exercises.guidance import Setting


def timed(work, rounds=5):
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def judging(puzzle):
    """Judge the first right move of a mate, defence and all, or else the whole right answer."""
    goal = puzzle.goal
    example = goal.search(puzzle, Budget()).example
    if goal.guessed:
        return lambda: goal.mistake(puzzle.terrain, example[0])

    def judge():
        attempt = goal.played(puzzle, example[:1] if goal.replied else example)
        return goal.defend(attempt) if goal.awaits_reply(attempt) else goal.is_met(attempt)

    return judge


def redrawing(puzzle):
    """The kernel's part of one full redraw. The browser's part is left out."""
    screen = answer_screen(puzzle, Setting())
    ScreenWidget(screen)
    shown = {"do": "shown", "pixels": 1200, "screen": screen.page.key_of(screen)}
    return lambda: screen.page.receive(shown)


def main():
    rows = defaultdict(list)
    for pack in library.packs()[0]:
        for puzzle in pack.puzzles:
            if puzzle.goal.kind in PRACTISED:
                pair = timed(judging(puzzle)), timed(redrawing(puzzle))
                name = puzzle.goal.name if puzzle.goal.replied else puzzle.goal.kind
                rows[name].append(pair)
                rows["all"].append(pair)
    for name, pairs in sorted(rows.items()):
        judge, redraw = (median(times) * 1e3 for times in zip(*pairs, strict=True))
        ratio, worst = median(a / b for a, b in pairs), max(a for a, _ in pairs) * 1e3
        print(
            f"{name:10} {len(pairs):3} puzzles: judge {judge:.2f} ms (worst {worst:.1f}), "
            f"redraw {redraw:.2f} ms, ratio {ratio:.2f}"
        )
    for kind in PRACTISED:
        for level in LEVELS:
            times = [timed(lambda a=(kind, level, s): generate(*a), 1) for s in range(20)]
            print(
                f"generate {kind} {level}: median {median(times):.3f} s, worst {max(times):.2f} s"
            )


if __name__ == "__main__":
    main()
