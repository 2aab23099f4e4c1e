"""A board as a Qiskit circuit. Wire n is Qiskit's qubit n."""

from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit.library import PauliProductMeasurement
from qiskit.quantum_info import Pauli

from ...engine.circuit import Circuit
from .calls import calls


def write_qiskit(circuit: Circuit) -> QuantumCircuit:
    """The same gates, with a classical bit for each readout. MR is a measure and then a reset."""
    bits = len(circuit.readouts)
    result = QuantumCircuit(circuit.wires, bits) if bits else QuantumCircuit(circuit.wires)
    registers: dict[tuple[int, ...], ClassicalRegister] = {}
    for call in calls(circuit):
        if call.product:
            measurement = PauliProductMeasurement(Pauli(call.product[::-1]))
            result.append(measurement, call.wires, [call.readout])
        elif call.readout is not None:
            result.measure(*call.wires, call.readout)
        elif not call.bits:
            getattr(result, call.name)(*call.wires)
        else:
            if len(call.bits) > 1 and call.bits not in registers:
                clbits = [result.clbits[bit] for bit in call.bits]
                registers[call.bits] = ClassicalRegister(name=f"syn{len(registers)}", bits=clbits)
                result.add_register(registers[call.bits])
            with result.if_test((registers.get(call.bits, call.bits[0]), call.value)):
                getattr(result, call.name)(*call.wires)
    return result
