"""Boards from OpenQASM 2 and 3. Qiskit loads only when a file is read."""

from pathlib import Path

from ...engine.circuit import Circuit
from ...engine.errors import QwarsError
from ..files import FileError
from .source import QasmProgram


def read_qasm(name: str, text: str, folder: Path | None = None) -> Circuit:
    """Only a file that is read from a `folder` may include other files, so an upload can't.

    >>> [str(gate) for gate in read_qasm("a.qasm", "qreg q[2]; rz(pi/2) q[1];").gates]
    ['S a1']
    """
    try:
        return _read(QasmProgram(name, text, folder))
    except FileError:
        raise
    except QwarsError as error:
        raise FileError(name, None, str(error)) from None
    except RecursionError:
        raise FileError(name, None, "It is nested too deeply for Qiskit to read.") from None
    except BaseException as error:
        # A panic in Qiskit's Rust parser is not an Exception, and its class can't be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise FileError(name, None, f"Qiskit can't read it: {str(error)[:200]}") from None


def _read(program: QasmProgram) -> Circuit:
    from ..qiskit.reader import read_qiskit

    if program.version == 2:
        from .reader2 import read_qasm2

        source, origins = read_qasm2(program.statements)
    else:
        from .reader3 import read_qasm3

        source, origins = read_qasm3(program.statements)
    if not source.num_qubits:
        raise QwarsError("It has no qubits. Declare some, as in qreg q[3];")
    defined = {s.declares or "" for s in program.statements if s.defines_gate}
    if len(origins) != len(source.data):
        return read_qiskit(source, defined)
    return read_qiskit(source, defined, lambda index, cause: origins[index].error(str(cause)))
