"""OpenQASM 3 statements to a Qiskit circuit, by Qiskit's importer.

The importer expands whatever it meets, so it is extended to add up the size first, to unroll
loops, and to leave definitions and modifiers unexpanded.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import openqasm3
from openqasm3 import ast
from qiskit import QuantumCircuit, qasm2
from qiskit import circuit as qk
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.exceptions import QiskitError
from qiskit_qasm3_import import ConversionError, types
from qiskit_qasm3_import.converter import ConvertVisitor
from qiskit_qasm3_import.data import Symbol
from qiskit_qasm3_import.state import GateScope, LocalScope, State

from ...engine.errors import QwarsError, counted, quoted
from ...engine.limits import MAX_GATES, MAX_WIRES
from ..files import FileError
from ..qiskit.conditions import bits_read
from .expansion import Expansion
from .expressions import Resolver, condition
from .source import Statement

_ALIASES = {"CX": "cx", "phase": "p", "cphase": "cp"}
_OPERAND = r"([A-Za-z_]\w*)\[([0-9]{1,9})\]"
_PLAIN_GATE = re.compile(rf"(\w+) +{_OPERAND}(?:, *{_OPERAND})?;")
_PLAIN_MEASUREMENT = re.compile(rf"{_OPERAND} *= *measure +{_OPERAND};")
_DECLARATIONS = (
    ast.QubitDeclaration,
    ast.ClassicalDeclaration,
    ast.ConstantDeclaration,
    ast.IODeclaration,
    ast.AliasStatement,
    ast.QuantumGateDefinition,
)
_UNSUPPORTED = {
    ast.SubroutineDefinition: "Qiskit can't read a subroutine. Write it as a gate, or in place.",
    ast.WhileLoop: "The only control flow that can be followed is “if” and a plain “for”.",
}


def read_qasm3(statements: Sequence[Statement]) -> tuple[QuantumCircuit, list[Statement]]:
    """The circuit, and the statement that each of its instructions comes from."""
    own = {statement.declares for statement in statements}
    parsed: dict[str, list[Any]] = {}
    survey = _Converter(own)
    for statement in statements:
        with _reported(statement):
            if statement.text not in parsed:
                parsed[statement.text] = _plain(statement.text, survey.state) or _parse(statement)
            for node in parsed[statement.text]:
                survey.count(node)
    converter, origins = _Converter(own), list[Statement]()
    for statement in statements:
        with _reported(statement):
            for node in parsed[statement.text]:
                converter.visit(node, converter.state)
        # An instruction in a loop is reported at its own line.
        lines = statement.text.split("\n")
        for offset in converter.lines[len(origins) :]:
            origins.append(Statement(statement.file, statement.line + offset, lines[offset]))
    return converter.state.circuit, origins


def _plain(text: str, context: Any) -> list[Any] | None:
    """The parser takes milliseconds a statement, so the commonest kinds go round it."""
    if not (match := _PLAIN_GATE.fullmatch(text) or _PLAIN_MEASUREMENT.fullmatch(text)):
        return None
    operands: list[Any] = [
        ast.IndexedIdentifier(ast.Identifier(name), [[ast.IntegerLiteral(int(index))]])
        for name, index in re.findall(_OPERAND, text)
    ]
    node: ast.Statement
    if match.re is _PLAIN_MEASUREMENT:
        node = ast.QuantumMeasurementStatement(ast.QuantumMeasurement(operands[1]), operands[0])
    elif match[1] in context.symbol_table:
        node = ast.QuantumGate([], ast.Identifier(match[1]), [], operands)
    else:
        return None
    node.span = ast.Span(1, 0, 1, len(text))
    return [node]


def _parse(statement: Statement) -> list[Any]:
    try:
        return list(openqasm3.parse(statement.text).statements)
    except openqasm3.parser.QASM3ParsingError as error:
        # ANTLR keeps the token at which it gave up two exceptions down.
        reasons = getattr(error.__cause__, "args", None) or [None]
        if token := getattr(reasons[0], "offendingToken", None):
            cause = f"This is not valid OpenQASM 3 at {quoted(token.text)}."
            raise statement.error(cause, token.line - 1 if "{" in statement.text else 0) from None
        raise statement.error("This is not valid OpenQASM 3.") from None


@contextmanager
def _reported(statement: Statement) -> Iterator[None]:
    try:
        yield
    except (ConversionError, QiskitError, ArithmeticError, LookupError, TypeError) as error:
        message = getattr(error, "message", str(error))
        place = re.match(r"([0-9]+),[0-9]+: ", message)
        cause = f"Qiskit can't read it: {message[place.end() if place else 0 :].rstrip('.')}."
        raise statement.error(cause, int(place[1]) - 1 if place else 0) from None
    except FileError:
        raise
    except ValueError as error:
        raise statement.error(str(error)) from None


class _DefinedGate(qk.Gate):  # type: ignore[misc]
    """A gate of the file's own, whose body is worked out only if it is asked for."""

    def __init__(self, node: Any, build: Callable[..., QuantumCircuit], *angles: Any) -> None:
        if len(angles) != len(node.arguments):
            raise QwarsError(f"{node.name.name} takes {counted(len(node.arguments), 'angle')}.")
        super().__init__(node.name.name, len(node.qubits), list(angles))
        self._build = build

    def _define(self) -> None:
        try:
            self._definition = self._build(*map(float, self.params))
        except ConversionError as error:
            cause = re.sub(r"^[0-9]+,[0-9]+: ", "", error.message).rstrip(".")
            raise QwarsError(f"Qiskit can't read the gate {self.name}: {cause}.") from None


class _Converter(ConvertVisitor):
    def __init__(self, own: set[str | None]) -> None:
        super().__init__()
        self.state: Any = State()
        self.lines: list[int] = []  # of each instruction, counted from its statement's first
        self._expansion, self._in_branch = Expansion(), 0
        self._slices: dict[tuple[qk.Clbit, ...], qk.ClassicalRegister] = {}
        standard = get_standard_gate_name_mapping()
        names = [gate.name for gate in qasm2.LEGACY_CUSTOM_INSTRUCTIONS]
        for name in {*names, *_ALIASES} - own:
            if isinstance(gate := standard.get(_ALIASES.get(name, name)), qk.Gate):
                kind = types.Gate(len(gate.params), gate.num_qubits)
                _declare(ast.Identifier(name), gate.base_class, kind, self.state)

    def count(self, node: Any) -> None:
        """Take in a declaration, or add up a statement without carrying it out."""
        if isinstance(node, _DECLARATIONS):
            self.visit(node, self.state)
        else:
            self._expansion.add_gates(self._size([node], self.state, set()))
            if isinstance(node, ast.QuantumBarrier):
                self._expansion.add_span(self._span(node, self.state))

    def visit(self, node: Any, context: Any = None) -> Any:
        if type(node) in _UNSUPPORTED:
            raise QwarsError(_UNSUPPORTED[type(node)])
        nests = isinstance(node, (ast.ForInLoop, ast.BranchingStatement, ast.Box, *_DECLARATIONS))
        outermost = context.circuit is self.state.circuit
        if outermost and not nests:
            self._expansion.add_gates(self._size([node], context, set()))
            self._expansion.add_span(self._span(node, context))
        gathers = isinstance(node, ast.BranchingStatement | ast.Box)
        self._in_branch += gathers
        super().visit(node, context)
        self._in_branch -= gathers
        if outermost and not self._in_branch:
            added = len(context.circuit.data) - len(self.lines)
            self.lines += [node.span.start_line - 1] * added
        return context

    def _size(self, nodes: Sequence[Any], context: Any, uses: set[str]) -> int:
        """The fewest gates that those statements come to. `uses` gathers their names."""
        total = 0
        for node in nodes:
            match node:
                case ast.QuantumGate():
                    if node.name.name not in context.symbol_table:
                        raise ConversionError(f"gate '{node.name.name}' is not defined", node)
                    uses.add(node.name.name)
                    self._expansion.check_depth(node.name.name)
                    widths = [self._width(qubit, context) for qubit in node.qubits]
                    total += self._expansion.size_of(node.name.name) * max(widths)
                case ast.QuantumMeasurementStatement(measure=ast.QuantumMeasurement(qubit=qubit)):
                    total += self._width(qubit, context)
                case ast.QuantumReset():
                    total += self._width(node.qubits, context)
                case ast.DelayInstruction():
                    total += self._span(node, context)
                case ast.BranchingStatement():
                    total += self._size([*node.if_block, *node.else_block], context, uses)
                case ast.Box():
                    total += self._size(node.body, context, uses)
                case ast.ForInLoop():
                    try:
                        turns = len(self._values(node, context)[: MAX_GATES + 1])
                    except ConversionError:
                        turns = 1  # it depends on an outer loop, and is counted when it is met
                    total += turns * max(1, self._size(node.block, context, uses))
        return total

    def _width(self, operand: Any, context: Any) -> int:
        try:
            qubits = self._resolve_qarg(operand, context)
        except ConversionError:
            return 1
        return 1 if isinstance(qubits, qk.Qubit) else len(qubits)

    def _span(self, node: Any, context: Any) -> int:
        if not isinstance(node, ast.QuantumBarrier | ast.DelayInstruction):
            return 0
        return sum(self._width(qubit, context) for qubit in node.qubits) or self._expansion.wires

    def _values(self, loop: Any, context: Any) -> Sequence[int]:
        values, kind = self._resolve_generic(loop.set_declaration, context, strict=True)
        if isinstance(kind, types.Sequence):
            return tuple(values)
        if not isinstance(kind, types.Range) or None in (values.start, values.stop):
            raise QwarsError("A loop runs over a range such as [0:3], or a set such as {0, 2}.")
        return range(values.start, values.stop, 1 if values.step is None else values.step)

    def _resolve_generic(self, node: Any, context: Any, strict: bool) -> Any:
        return Resolver(context, strict).resolve(node)

    def _resolve_condition(self, node: Any, context: Any) -> Any:
        found = condition(node, partial(self._operand, context))
        self._expansion.add_span(len(bits_read(found)))
        return found

    def _operand(self, context: Any, node: Any) -> Any:
        """Qiskit compares only whole registers, so a slice becomes one."""
        value, _ = self._resolve_generic(node, context, strict=True)
        if not isinstance(value, list | tuple):
            return value
        if (bits := tuple(value)) not in self._slices:
            self._expansion.add_register()
            self._slices[bits] = qk.ClassicalRegister(name=f"_slice{len(self._slices)}", bits=bits)
            context.circuit.add_register(self._slices[bits])
        return self._slices[bits]

    def _apply_gate_modifier(self, modifier: Any, gate: Any, context: Any) -> Any:
        kind, argument = modifier.modifier.name, modifier.argument
        if kind in ("inv", "pow"):
            power = -1 if kind == "inv" else self._resolve_constant_float(argument, context)
            if not gate.num_qubits:
                return QuantumCircuit(global_phase=gate.definition.global_phase * power).to_gate()
            return qk.AnnotatedOperation(gate, qk.PowerModifier(power))
        controls = 1 if argument is None else self._resolve_constant_int(argument, context)
        if not 0 < controls < MAX_WIRES:
            raise QwarsError(f"A circuit has at most {MAX_WIRES:,} wires, and a control takes one.")
        return qk.AnnotatedOperation(
            gate, qk.ControlModifier(controls, None if kind == "ctrl" else 0)
        )

    def visit_QubitDeclaration(self, node: Any, context: Any) -> Any:
        self._expansion.add_register(wires=self._length(node.size, context))
        return super().visit_QubitDeclaration(node, context)

    def visit_ClassicalDeclaration(self, node: Any, context: Any) -> Any:
        if isinstance(node.type, ast.BitType):
            self._expansion.add_register(bits=self._length(node.type.size, context))
        return super().visit_ClassicalDeclaration(node, context)

    def visit_AliasStatement(self, node: Any, context: Any) -> Any:
        self._expansion.add_register()
        self._expansion.add_span(len(self._resolve_generic(node.value, context, strict=True)[0]))
        return super().visit_AliasStatement(node, context)

    def _length(self, size: Any, context: Any) -> int:
        return 1 if size is None else max(0, int(self._resolve_constant_int(size, context)))

    def visit_ConstantDeclaration(self, node: Any, context: Any) -> Any:
        value: float
        if isinstance(node.type, ast.IntType | ast.UintType):
            value = self._resolve_constant_int(node.init_expression, context)
        else:
            value = float(self._resolve_constant_float(node.init_expression, context))
        _bind(node.identifier, value, context)
        return context

    def visit_ForInLoop(self, node: Any, context: Any) -> Any:
        self._expansion.check_room(self._size([node], context, set()))
        for value in self._values(node, context):
            self._expansion.add_span(1)  # so that loops with nothing in them end too
            with LocalScope(context) as inner:
                _bind(node.identifier, value, inner)
                for statement in node.block:
                    self.visit(statement, inner)
        return context

    def visit_QuantumGateDefinition(self, node: Any, context: Any) -> Any:
        uses: set[str] = set()
        with GateScope(context) as inner:
            self._expansion.define(node.name.name, self._size(node.body, inner, uses), uses)
        make = partial(_DefinedGate, node, partial(self._body, node))
        shape = len(node.arguments), len(node.qubits)
        return self._define_gate(node.name.name, make, *shape, node, context)

    def _body(self, node: Any, *angles: float) -> QuantumCircuit:
        """Angles go by position. The importer's own code binds them in alphabetical order."""
        with GateScope(self.state) as inner:
            for name, angle in zip(node.arguments, angles, strict=True):
                _bind(name, angle, inner)
            for name in node.qubits:
                inner.circuit.add_bits([qubit := qk.Qubit()])
                _declare(name, qubit, types.Qubit(), inner)
            for statement in node.body:
                self.visit(statement, inner)
        return inner.circuit


def _bind(name: Any, value: float, context: Any) -> None:
    kind = types.Int(const=True) if isinstance(value, int) else types.Float(const=True)
    _declare(name, value, kind, context)


def _declare(name: Any, value: Any, kind: Any, context: Any) -> None:
    context.symbol_table.insert(Symbol(name.name, value, kind, context.scope, name))
