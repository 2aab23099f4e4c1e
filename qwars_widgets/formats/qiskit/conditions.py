"""Qiskit's conditions on classical bits, restated as conditions on readouts."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from qiskit.circuit import Clbit
from qiskit.circuit.classical import expr, types

from ...engine.errors import LimitError, QwarsError

MAX_TABLE_BITS = 12

# For each measured bit that a condition reads, its latest readout, and whether it holds the
# opposite. Any other bit is 0.
Latest = Mapping[Clbit, tuple[int, bool]]
# Conditions with the outcome that each must have: one for an `if`, and more where they nest.
Guards = Sequence[tuple[Any, bool, Latest]]

_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "BIT_AND": operator.and_,
    "BIT_OR": operator.or_,
    "BIT_XOR": operator.xor,
    "LOGIC_AND": operator.and_,
    "LOGIC_OR": operator.or_,
    "EQUAL": operator.eq,
    "NOT_EQUAL": operator.ne,
    "LESS": operator.lt,
    "LESS_EQUAL": operator.le,
    "GREATER": operator.gt,
    "GREATER_EQUAL": operator.ge,
    "SHIFT_RIGHT": operator.rshift,
    "ADD": operator.add,
    "SUB": operator.sub,
    "MUL": operator.mul,
}


class ReadoutCondition(NamedTuple):
    """The engine's `Condition`, with readouts given by their indices."""

    readouts: tuple[int, ...]
    values: frozenset[int] | None = None
    negated: bool = False


def bits_read(condition: Any) -> tuple[Clbit, ...]:
    variables = expr.iter_vars(_lifted(condition))
    return tuple(dict.fromkeys(bit for variable in variables for bit in _bits(variable)))


def readout_condition(guards: Guards) -> ReadoutCondition:
    """The condition under which all those guards are met."""
    if len(guards) == 1:
        ((condition, wanted, latest),) = guards
        node = _lifted(condition)
        if found := _parity(node, latest) or _equality(node, latest):
            return found._replace(negated=found.negated == wanted)
    return _tabulated(guards)


def _lifted(condition: Any) -> Any:
    if not isinstance(condition, tuple):
        return condition
    target, value = condition
    if isinstance(target, Clbit):
        return expr.lift(target) if value else expr.logic_not(target)
    return expr.lift(False) if int(value) >> len(target) else expr.equal(target, int(value))


def _bits(variable: Any) -> list[Clbit]:
    if variable.standalone:
        raise QwarsError("Its condition reads a variable, and only measured bits can be followed.")
    return [variable.var] if isinstance(variable.var, Clbit) else list(variable.var)


def _parity(node: Any, latest: Latest) -> ReadoutCondition | None:
    """A parity may be of any length, so it is found without a table."""
    readouts: set[int] = set()
    negated, pending = False, [node]
    while pending:
        node = pending.pop()
        name = node.op.name if isinstance(node, expr.Unary | expr.Binary) else ""
        if node.type != types.Bool():
            return None
        if isinstance(node, expr.Value):
            negated ^= bool(node.value)
        elif isinstance(node, expr.Unary):
            negated ^= True
            pending.append(node.operand)
        elif name in ("BIT_XOR", "NOT_EQUAL", "EQUAL"):
            negated ^= name == "EQUAL"
            pending += [node.left, node.right]
        elif (bit := _one_bit(node)) is None:
            return None
        elif bit in latest:
            readouts ^= {latest[bit][0]}
            negated ^= latest[bit][1]
    return ReadoutCondition(tuple(sorted(readouts)), None, negated)


def _one_bit(node: Any) -> Clbit | None:
    match node:
        case expr.Var():
            return _bits(node)[0]
        case expr.Index(target=expr.Var(), index=expr.Value()):
            return _bits(node.target)[node.index.value]
    return None


def _equality(node: Any, latest: Latest) -> ReadoutCondition | None:
    """A register and a number are compared without a table too."""
    if not isinstance(node, expr.Binary) or node.op.name not in ("EQUAL", "NOT_EQUAL"):
        return None
    register, number = sorted((node.left, node.right), key=lambda n: isinstance(n, expr.Value))
    if not isinstance(register, expr.Var) or not isinstance(number, expr.Value):
        return None
    measured = [(n, *latest[bit]) for n, bit in enumerate(_bits(register)) if bit in latest]
    negated = node.op.name == "NOT_EQUAL"
    if number.value & ~sum(1 << n for n, _, _ in measured):
        return ReadoutCondition((), None, negated)
    digits = ((number.value >> n & 1) ^ inverted for n, _, inverted in measured)
    value = sum(digit << n for n, digit in enumerate(digits))
    return ReadoutCondition(
        tuple(readout for _, readout, _ in measured), frozenset({value}), negated
    )


def _tabulated(guards: Guards) -> ReadoutCondition:
    readouts = sorted({readout for _, _, latest in guards for readout, _ in latest.values()})
    if len(readouts) > MAX_TABLE_BITS:
        raise LimitError(
            f"A condition reads at most {MAX_TABLE_BITS} readouts, unless it is a parity or "
            "compares a register with a number."
        )
    # Python's integers, since a register may be wider than NumPy's.
    rows = np.arange(2 ** len(readouts)).astype(object)
    met = np.ones(len(rows), dtype=bool)
    for condition, wanted, latest in guards:
        columns = {
            bit: (rows >> readouts.index(readout) & 1) ^ inverted
            for bit, (readout, inverted) in latest.items()
        }
        met &= (_evaluate(_lifted(condition), columns, rows * 0) != 0) == wanted
    # A readout that makes no difference must not count, for it may be random.
    table = met.reshape((2,) * len(readouts), order="F")
    for axis in reversed(range(len(readouts))):
        if np.array_equal(table.take(0, axis), table.take(1, axis)):
            table = table.take(0, axis)
            del readouts[axis]
    return ReadoutCondition(
        tuple(readouts), frozenset(np.flatnonzero(np.ravel(table, order="F")).tolist())
    )


def _evaluate(node: Any, columns: Mapping[Clbit, Any], zeros: Any) -> Any:
    """An expression's value in every row of the truth table."""

    def value(operand: Any) -> Any:
        return _evaluate(operand, columns, zeros)

    if node.type.kind not in (types.Bool, types.Uint):
        raise QwarsError("Its condition has a value that is neither a bit nor a whole number.")
    width = getattr(node.type, "width", 1)
    match node:
        case expr.Value():
            result = zeros + int(node.value)
        case expr.Var():
            bits = enumerate(_bits(node))
            result = sum((columns[bit] << n for n, bit in bits if bit in columns), zeros)
        case expr.Cast():
            result = value(node.operand) != 0 if node.type == types.Bool() else value(node.operand)
        case expr.Index():
            result = value(node.target) >> value(node.index)
        case expr.Unary() if node.op.name in ("BIT_NOT", "LOGIC_NOT"):
            result = ~value(node.operand)
        case expr.Binary() if node.op.name == "SHIFT_LEFT":
            result = value(node.left) << np.minimum(value(node.right), width)
        case expr.Binary() if node.op.name in _BINARY:
            result = _BINARY[node.op.name](value(node.left), value(node.right))
        case _:
            raise QwarsError("Its condition has an operation that can't be followed.")
    return (zeros + result) & ((1 << width) - 1)
