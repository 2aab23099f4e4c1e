"""OpenQASM 2 statements to a Qiskit circuit, by Qiskit's parser."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qiskit import QuantumCircuit, qasm2
from qiskit.circuit.library import IGate

from ...engine.errors import QwarsError
from .expansion import Expansion
from .source import Statement

_REGISTER = re.compile(r"([qc])reg\s+(\w+)\s*\[\s*([0-9]+)\s*\]")
_IF = re.compile(r"if\s*\(\s*(\w+)[^()]*\)\s*")
_NAME = re.compile(r"\w*")
_WHOLE_REGISTER = re.compile(r"\b(\w+)\s*(?=[,;]|->)")
_USED = re.compile(r"[{;]\s*(\w+)")
_PLACE = re.compile(r"<input>:([0-9]+),[0-9]+: ")
# Qiskit's parser panics on a number that overflows.
_HUGE_INDEX = re.compile(r"\[\s*[0-9]{10}")
_IDLE = ("u0", "delay")


def read_qasm2(statements: Sequence[Statement]) -> tuple[QuantumCircuit, list[Statement]]:
    """The circuit, and the statement that each of its instructions comes from."""
    origins = _origins(statements)
    # Qiskit would let a library gate silently replace the file's own of that name.
    own = {s.declares for s in statements if not re.match(r"opaque\s+delay\b", s.text)}
    library = [
        replace(gate, builtin=True, constructor=_idle if gate.name in _IDLE else gate.constructor)
        for gate in qasm2.LEGACY_CUSTOM_INSTRUCTIONS
        if gate.name not in own
    ]
    try:
        circuit = qasm2.loads(
            "\n".join(statement.text for statement in statements),
            include_path=(),
            custom_instructions=library,
            custom_classical=qasm2.LEGACY_CUSTOM_CLASSICAL,
        )
    except qasm2.QASM2ParseError as error:
        raise _located(error.message, statements) from None
    return circuit, origins


def _idle(_duration: float) -> IGate:
    return IGate()


def _located(message: str, statements: Sequence[Statement]) -> QwarsError:
    cause = f"Qiskit can't read it: {_PLACE.sub('', message).rstrip('.')}."
    if place := _PLACE.match(message):
        line = int(place[1]) - 1
        for statement in statements:
            lines = statement.text.count("\n") + 1
            if line < lines or statement is statements[-1]:
                # A missing semicolon shows only on the line after it.
                return statement.error(cause, 0 if "';'" in message and lines == 2 else line)
            line -= lines
    return QwarsError(cause)


def _origins(statements: Sequence[Statement]) -> list[Statement]:
    """Counting instructions also refuses a program that is too large, before Qiskit expands it."""
    expansion, sizes, origins = Expansion(), dict[str, int](), []
    counts: dict[str, tuple[int, int, int]] = {}
    for statement in statements:
        text = statement.text
        try:
            if text not in counts:
                counts[text] = _count(statement, sizes, expansion)
            instructions, gates, span = counts[text]
            expansion.add_gates(gates)
            expansion.add_span(span)
        except QwarsError as error:
            raise statement.error(str(error)) from None
        origins += [statement] * instructions
    return origins


def _count(
    statement: Statement, sizes: dict[str, int], expansion: Expansion
) -> tuple[int, int, int]:
    """Its instructions, the gates that they come to, and the bits that Qiskit lists for them."""
    text = statement.text
    if register := _REGISTER.match(text):
        size = sizes[register[2]] = int(register[3].lstrip("0")[:12] or 0)
        expansion.add_register(**{"wires" if register[1] == "q" else "bits": size})
        return 0, 0, 0
    if _HUGE_INDEX.search(text):
        raise QwarsError("No register is that long.")
    if statement.defines_gate:
        uses = _USED.findall(text)
        expansion.define(statement.declares or "", sum(map(expansion.size_of, uses)), uses)
        return 0, 0, 0
    condition = _IF.match(text)
    text = text[condition.end() :] if condition else text
    name = _NAME.findall(text)[0]
    widths = [sizes[word] for word in _WHOLE_REGISTER.findall(text) if word in sizes]
    if name == "barrier":
        return 1, 0, sum(widths) + text.count("[") or expansion.wires
    expansion.check_depth(name)
    count = max(widths, default=1)
    return (
        count,
        count * expansion.size_of(name),
        count * sizes.get(condition[1], 0) if condition else 0,
    )
