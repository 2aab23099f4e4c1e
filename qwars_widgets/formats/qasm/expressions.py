"""The OpenQASM 3 expressions that Qiskit's importer lacks: powers, and logic in conditions."""

from collections.abc import Callable
from typing import Any

from openqasm3 import ast
from qiskit.circuit import Clbit
from qiskit.circuit.classical import expr
from qiskit_qasm3_import import types
from qiskit_qasm3_import.expression import ValueResolver

from ...engine.errors import LimitError, QwarsError
from ...engine.limits import MAX_WIRES

_LARGEST = 1e100
_OPERATORS = {
    "==": expr.equal,
    "!=": expr.not_equal,
    "<": expr.less,
    "<=": expr.less_equal,
    ">": expr.greater,
    ">=": expr.greater_equal,
    "&&": expr.logic_and,
    "||": expr.logic_or,
    "&": expr.bit_and,
    "|": expr.bit_or,
    "^": expr.bit_xor,
    "<<": expr.shift_left,
    ">>": expr.shift_right,
    "!": expr.logic_not,
    "~": expr.bit_not,
}


class Resolver(ValueResolver):
    """Qiskit's own, with `**` and `%`, and with a bound on whatever could grow."""

    def visit_Identifier(self, node: Any) -> Any:
        if node.name.startswith("$") and int(node.name[1:12]) >= MAX_WIRES:
            raise LimitError(f"A circuit has at most {MAX_WIRES:,} wires.")
        return super().visit_Identifier(node)

    def visit_BinaryExpression(self, node: Any) -> Any:
        if node.op.name in ("**", "%"):
            left, right = self.visit(node.lhs)[0], self.visit(node.rhs)[0]
            if not isinstance(left, int | float) or not isinstance(right, int | float):
                raise QwarsError(f"{node.op.name} needs a number on each side.")
            if node.op.name == "**" and abs(left) > 1 and right > 100:
                raise _too_large()
            value = left**right if node.op.name == "**" else left % right
            kind = types.Int(const=True) if isinstance(value, int) else types.Float(const=True)
        else:
            value, kind = super().visit_BinaryExpression(node)
        if isinstance(value, int | float) and abs(value) > _LARGEST:
            raise _too_large()
        return value, kind


def _too_large() -> LimitError:
    return LimitError(f"A number is at most {_LARGEST:g}.")


def condition(node: Any, resolve: Callable[[Any], Any]) -> Any:
    """A condition as one of Qiskit's expressions. `resolve` gives a bit, register or number."""
    return _truth(_expression(node, resolve))


def _truth(value: Any) -> Any:
    lifted = expr.lift(value)
    return lifted if _is_bit(lifted) else expr.not_equal(lifted, 0)


def _is_bit(value: Any) -> bool:
    return isinstance(value, Clbit) or getattr(value, "type", None) == expr.lift(True).type


def _expression(node: Any, resolve: Callable[[Any], Any]) -> Any:
    if isinstance(node, ast.UnaryExpression) and node.op.name in _OPERATORS:
        return _OPERATORS[node.op.name](_expression(node.expression, resolve))
    if isinstance(node, ast.BinaryExpression) and node.op.name in _OPERATORS:
        sides = [_expression(side, resolve) for side in (node.lhs, node.rhs)]
        # `c == 1` is common for a single bit, which Qiskit compares only with true and false.
        if any(map(_is_bit, sides)):
            sides = [bool(s) if isinstance(s, int) and s in (0, 1) else s for s in sides]
        return _OPERATORS[node.op.name](*sides)
    return resolve(node)
