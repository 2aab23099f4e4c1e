"""Win in N and mate in N, with the computer defending."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from markupsafe import Markup

from ..drawing.armies import fraction
from ..drawing.scene import Scene
from ..engine.circuit import Circuit
from ..engine.errors import IllegalMoveError, counted, listed
from ..engine.gates import Gate
from ..engine.notation import Placement, read_placement
from ..engine.propagation import Trail
from ..exercises.commentary import move_hints
from ..exercises.duel import Duel, Mate, move_text
from ..exercises.exercise import Attempt, Exercise
from ..exercises.scenes import duel_scene
from ..markup.tags import tag
from .exercise_table import SEARCH_SECONDS, Setting
from .panel import Event
from .placing_bench import PlacingBench
from .table import Options
from .thinking import nudge

# Long enough to see one's own move land before the reply does.
_REPLY_MS = 500


class DuelBench(PlacingBench):
    def __init__(
        self, exercise: Exercise, setting: Setting, options: Options | None = None
    ) -> None:
        assert isinstance(exercise.goal, Duel)
        self._goal = exercise.goal
        self._keys: dict[Attempt, Placement | None] = {}
        super().__init__(exercise, setting, options)

    @property
    def _met(self) -> bool:
        return self._goal.is_met(self._history.now)

    @property
    def _out_of_moves(self) -> bool:
        return self._goal.is_over(self._history.now)

    @property
    def _waiting(self) -> bool:
        return self._goal.awaits_reply(self._history.now)

    @property
    def _gate(self) -> Gate | None:
        return None if self._waiting or self._out_of_moves else super()._gate

    def _hints(self) -> Sequence[str]:
        """An author's hints are for the first move. Later ones are worked out from the board."""
        attempt, goal = self._history.now, self._goal
        if not isinstance(goal, Mate) or not attempt.placed:
            return super()._hints()
        if attempt.refuted or self._waiting or self._out_of_moves:
            return ()
        if attempt not in self._keys:
            self._keys[attempt] = goal.key(attempt, SEARCH_SECONDS)
        return move_hints(key, game=True) if (key := self._keys[attempt]) else ()

    def _trails(self, circuit: Circuit) -> tuple[Trail, ...]:
        return duel_scene(self._goal, circuit).trails

    def _preview(self, move: str) -> tuple[Trail, ...]:
        """Sweeping the pointer over the board should not give the answer away."""
        return self._scene().trails

    def _scene_of(self, attempt: Attempt) -> Scene:
        played = [placed for _, placed in _turns(attempt) if placed]
        return replace(duel_scene(self._goal, attempt.circuit), last=played[-1] if played else None)

    def _after(self, move: str) -> Attempt:
        if self._waiting:
            raise IllegalMoveError("Right is about to reply.")
        if self._out_of_moves:
            raise IllegalMoveError("You have no move left. Undo, or start again.")
        return super()._after(move)

    def _with_reply(self, move: str) -> Attempt:
        attempt, goal = self._after(move), self._goal
        if isinstance(goal, Mate) and goal.awaits_reply(attempt):
            return goal.defend(attempt, SEARCH_SECONDS)
        return attempt

    def _changed(self, *, played: bool) -> None:
        if not self._waiting:
            super()._changed(played=played)
        elif self._can_animate:
            self._refresh()
            nudge(self, _REPLY_MS)
        else:
            self._do_nudged({})

    def _do_nudged(self, _event: Event) -> None:
        if self._waiting and isinstance(self._goal, Mate):
            history = self._history
            history.past[-1] = self._goal.defend(history.now, SEARCH_SECONDS)
            if history.now.refuted and not self._out_of_moves:
                self._missed()
            self._settle(played=True)

    def _show_answer(self, moves: tuple[str, ...]) -> None:
        if not isinstance(self._goal, Mate):
            super()._show_answer(moves)
            return
        for turn, move in enumerate(moves):
            placed = None if move == "pass" else read_placement(move)
            if turn % 2:
                self._history.past[-1] = self._history.now.answered(placed)
            elif placed:
                self._history.add(self._history.now.play(placed))
        self._settle(played=True)

    def _entries(self) -> Iterator[Markup]:
        for side, placed in _turns(self._history.now):
            yield tag(f"li.{side.lower()}", f"{side}: {move_text(placed)}")

    def _chips(self) -> list[str]:
        goal = self._goal
        held = f"Right holds {goal.opposing_hand(self._history.now)}"
        replies = isinstance(goal, Mate) and goal.moves > 1
        return [*[held] * replies, "X and Z score 1, Y scores 2", *super()._chips()]

    def _verdict(self) -> Markup:
        attempt = self._history.now
        left, right = map(fraction, self._goal.points(attempt.circuit))
        remaining = self._goal.moves - len(attempt.placed)
        replies = listed(map(move_text, attempt.replies[max(0, len(attempt.placed) - 1) :]))
        if self._solved:
            return self._success(f"Left scores {left} to Right’s {right}.")
        if self._waiting:
            return self._status("Right is about to reply…", "right")
        if self._animating:
            return self._status("The armies march…")
        if self._out_of_moves:
            words = f"Not this way. Left scores {left} to Right’s {right}, and has to be ahead."
            return self._status(f"{words} Take a move back.", "bad")
        if attempt.refuted and not self._anchor:
            return self._status(
                f"Not this way. Right replies {replies}, and now Left can’t force a lead in "
                f"{counted(remaining, 'more move')}. Take it back, or play on to see why.",
                "bad",
            )
        told = f"Right replies {replies}. " if attempt.replies and not self._anchor else ""
        marched = "" if self._anchor else self._march_words()
        turn = f"Move {len(attempt.placed) + 1} of {self._goal.moves}."
        return self._status(f"{told}{turn} {marched or self._placing_words()}", "left")


def _turns(attempt: Attempt) -> Iterator[tuple[str, Placement | None]]:
    for turn, (placed, reply) in enumerate(zip_longest(attempt.placed, attempt.replies)):
        yield "Left", placed
        if turn < len(attempt.replies):
            yield "Right", reply
