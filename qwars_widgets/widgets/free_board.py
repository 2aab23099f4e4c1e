"""The board for any notebook."""

from collections.abc import Mapping

from markupsafe import Markup

from ..board import Board
from ..drawing.scene import check_drawable
from ..engine.circuit import Circuit
from ..engine.errors import QwarsError
from ..engine.gates import GATES
from ..engine.propagation import Trail, trace
from ..exercises.exercise import Attempt
from ..game.hand import Hand
from .history import History
from .solo import SoloBench


def drawable(board: Board) -> Circuit:
    """A board's circuit, if it is small enough to draw."""
    if not isinstance(board, Board):
        raise QwarsError(f"A Board is needed, not {type(board).__name__}.")
    check_drawable(board._circuit)
    return board._circuit


class BoardWidget(SoloBench):
    """A board to add gates to and march armies across.

    With one army it shows physics: signs and readouts. With both it follows the game's rules.
    `hand` limits the gates on offer, as in `{"H": "any", "CX": 2}`; by default all are.

    >>> widget = BoardWidget(Board(wires=2, columns=2).place("H a0"), left="ZI")
    >>> widget.board
    Board(wires=2, columns=2).place('H a0')
    """

    def __init__(
        self,
        board: Board,
        left: str | None = None,
        right: str | None = None,
        *,
        hand: Mapping[str, int | str] | None = None,
    ) -> None:
        circuit = drawable(board)
        armies = [
            (board._read(a), back) for a, back in ((left, False), (right, True)) if a is not None
        ]
        gates = Hand.of(dict.fromkeys(GATES, "any") if hand is None else hand)
        super().__init__(History(Attempt(circuit, gates)))
        self._armies = armies
        self._refresh()

    @property
    def board(self) -> Board:
        """The board as it now stands."""
        return Board._of(self._history.now.circuit)

    def _trails(self, circuit: Circuit) -> tuple[Trail, ...]:
        game = len(self._armies) > 1
        return tuple(trace(circuit, a, backward=back, game_rules=game) for a, back in self._armies)

    def _render(self) -> Markup:
        words = "" if self._anchor else self._march_words()
        words = words or self._placing_words() or "Press Evolve to march."
        main = [self._stage(editable=self._gate is not None), self._controls()]
        return self._table(main, [self._status(words), self._menu(), self._tools()], "inline")
