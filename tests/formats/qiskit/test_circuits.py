from dataclasses import replace
from math import pi
from random import Random

import pytest
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.circuit import Parameter
from qiskit.circuit.classical import expr, types
from qiskit.circuit.library import PauliProductMeasurement
from qiskit.quantum_info import Clifford, Pauli, random_clifford

from qwars_widgets import Board, QwarsError
from qwars_widgets.engine.annotations import Parity, Site
from qwars_widgets.engine.errors import LimitError
from qwars_widgets.engine.gates import GATES
from qwars_widgets.engine.notation import Cell
from qwars_widgets.formats.qiskit_metadata import from_qiskit, to_qiskit
from tests.formats.random_circuits import input_effects, random_circuit
from tests.oracles import circuit_of, qiskit_circuit, qiskit_evolve, random_moves, random_pauli


@pytest.mark.parametrize("seed", range(15))
def test_a_board_becomes_the_same_clifford(seed):
    moves = random_moves(Random(seed), 5, 6)
    assert Clifford(Board(5, 6).place(*moves).to_qiskit()) == Clifford(qiskit_circuit(5, moves))


@pytest.mark.parametrize("seed", range(15))
def test_a_qiskit_circuit_keeps_its_action(seed):
    circuit, error = random_clifford(4, seed).to_circuit(), random_pauli(Random(seed), 4)
    assert str(Board.from_qiskit(circuit).forward(error)) == qiskit_evolve(error, circuit)


@pytest.mark.parametrize("seed", range(15))
def test_a_round_trip_keeps_the_layout(seed):
    board = Board(4, 7).place(*random_moves(Random(seed), 4, 6, list(GATES), fill=0.5))
    assert Board.from_qiskit(board.to_qiskit()) == board


def test_gates_added_in_qiskit_are_not_lost():
    circuit = Board(2, 3).place("H c0").to_qiskit()
    circuit.cx(0, 1)
    assert Board.from_qiskit(circuit).gates == ("H a0", "CX b0 b1")


def test_readouts_keep_their_order_and_measure_then_reset_is_one_gate():
    circuit = QuantumCircuit(3, 3)
    circuit.h(2)
    circuit.measure([2, 0, 1], [0, 1, 2])
    circuit.reset(0)
    board = Board.from_qiskit(circuit)
    assert [board.forward(error).flips for error in ("IIZ", "XII", "IXI")] == [(0,), (1,), (2,)]
    assert board.forward("XXI").pauli == "IXI"


def test_registers_are_numbered_through_and_a_barrier_starts_a_column():
    first, second = QuantumRegister(1), QuantumRegister(2)
    circuit = QuantumCircuit(first, second)
    circuit.h(first[0])
    circuit.barrier()
    circuit.cx(second[1], second[0])
    assert Board.from_qiskit(circuit).gates == ("H a0", "CX b2 b1")


def test_only_a_circuit_is_taken():
    with pytest.raises(QwarsError, match="not str"):
        Board.from_qiskit("h 0")


def test_qubit_order_and_direction_are_qiskits():
    first, second = QuantumCircuit(3), QuantumCircuit(2)
    first.cx(0, 1)
    assert Board.from_qiskit(first).forward("XII").pauli == "XXI"
    assert Pauli("IIX").evolve(first, frame="s") == Pauli("IXX")
    second.h(0)
    second.cx(0, 1)
    board = Board.from_qiskit(second)
    assert (board.forward("ZI").pauli, board.backward("ZI").pauli) == ("XX", "XI")


@pytest.mark.parametrize("seed", range(20))
def test_products_conditions_and_readout_order_survive_with_or_without_metadata(seed):
    circuit = random_circuit(Random(seed))
    exported = to_qiskit(circuit)
    assert from_qiskit(exported) == circuit
    exported.metadata.clear()
    assert input_effects(from_qiskit(exported), 4) == input_effects(circuit, 4)


def test_detectors_and_noise_come_back_and_an_edit_warns_of_their_loss():
    circuit = circuit_of(2, 2, "H a0", "MZ b0").block([Cell(0, 1)])
    parity, site = Parity((Cell(1, 0),)), Site((Cell(0, 0),), ("X",))
    notes = replace(circuit.notes, detectors=(parity,), observables=(parity,), noise=(site,))
    exported = to_qiskit(circuit := replace(circuit, notes=notes))
    assert from_qiskit(exported) == circuit
    exported.h(1)
    with pytest.warns(UserWarning, match="loses 1 detector, 1 observable, 1 noise site"):
        assert len(from_qiskit(exported).gates) == 3


def test_a_product_is_measured_on_qiskits_qubits():
    circuit = QuantumCircuit(3, 1)
    circuit.append(PauliProductMeasurement(Pauli("XIZ")), [2, 1, 0], [0])
    assert Board.from_qiskit(circuit).gates == ("MPP XZ a0 a2",)
    exported = Board(2, 1).place("MPP XZ a0 a1").to_qiskit()
    assert exported.data[0].operation == PauliProductMeasurement(Pauli("ZX"))


def test_a_sub_circuit_measures_into_the_bits_it_is_given():
    inner, circuit = QuantumCircuit(2, 2), QuantumCircuit(3, 2)
    inner.measure([0, 1], [0, 1])
    circuit.append(inner.to_instruction(), [1, 0], [1, 0])
    with circuit.if_test((0, 1)):
        circuit.z(2)
    board = Board.from_qiskit(circuit)
    assert [board.forward(error).pauli for error in ("XII", "IXI")] == ["XIZ", "IXI"]


def measured(bits):
    """Bit n reads wire n, and the last wire is spare."""
    circuit = QuantumCircuit(bits + 1, bits)
    circuit.measure(range(bits), range(bits))
    return circuit, circuit.cregs[0]


def corrected(circuit, bits):
    """What the last wire gets for each pattern of wrong readouts."""
    board = Board.from_qiskit(circuit)
    errors = ("".join("IX"[n >> bit & 1] for bit in range(bits)) + "I" for n in range(2**bits))
    return [board.forward(error).pauli[-1] for error in errors]


@pytest.mark.parametrize(
    ("build", "holds"),
    [
        (lambda c: (c, 5), lambda n: n == 5),
        (lambda c: (c, 9), lambda n: False),
        (lambda c: (c[1], False), lambda n: not n & 2),
        (lambda c: expr.not_equal(3, c), lambda n: n != 3),
        (lambda c: expr.bit_xor(c[0], expr.logic_not(c[2])), lambda n: n & 5 in (0, 5)),
        (lambda c: expr.logic_or(expr.logic_and(c[0], c[1]), c[2]), lambda n: n >= 3),
        (lambda c: expr.equal(expr.bit_and(c, 6), 2), lambda n: n & 6 == 2),
        (lambda c: expr.less(expr.bit_not(c), 3), lambda n: n > 4),
        (lambda c: expr.greater(expr.shift_left(c, 1), 3), lambda n: n & 2),
        (lambda c: expr.index(c, 2), lambda n: n & 4),
        (lambda c: expr.cast(c, types.Bool()), lambda n: n),
    ],
)
def test_a_correction_enters_where_flips_change_its_condition(build, holds):
    circuit, register = measured(3)
    with circuit.if_test(build(register)) as otherwise:
        circuit.rx(pi, 3)
    with otherwise:
        circuit.h(3)
        circuit.x(3)
        circuit.h(3)
    assert corrected(circuit, 3) == ["IY"[bool(holds(n)) != bool(holds(0))] for n in range(8)]


def test_conditions_nest():
    circuit, _ = measured(2)
    with circuit.if_test((1, 1)), circuit.if_test((0, 0)):
        circuit.x(2)
    assert corrected(circuit, 2) == ["I", "I", "X", "I"]


def test_a_bit_is_its_latest_readout_or_else_zero():
    circuit = QuantumCircuit(3, 2)
    circuit.measure([0, 1], [0, 0])
    with circuit.if_test((circuit.cregs[0], 1)):
        circuit.x(2)
    with circuit.if_test((circuit.cregs[0], 3)):
        circuit.z(2)
    assert corrected(circuit, 2) == ["I", "I", "X", "X"]


def test_a_negative_product_stores_the_opposite_bit():
    circuit = QuantumCircuit(3, 2)
    circuit.append(PauliProductMeasurement(Pauli("-Z")), [0], [0])
    circuit.measure(1, 1)
    with circuit.if_test((circuit.cregs[0], 3)):
        circuit.x(2)
    assert corrected(circuit, 2) == ["I", "I", "X", "I"]


def test_a_long_parity_of_random_bits_is_followed_but_a_long_table_is_not():
    circuit = QuantumCircuit(21, 20)
    circuit.h(range(20))
    circuit.measure(range(20), range(20))
    parity = expr.lift(False)
    for bit in circuit.clbits:
        parity = expr.bit_xor(parity, bit)
    with circuit.if_test(parity):
        circuit.x(20)
    assert Board.from_qiskit(circuit).forward("Z7").pauli[-1] == "X"
    with circuit.if_test(expr.less(circuit.cregs[0], 7)):
        circuit.x(20)
    with pytest.raises(LimitError, match="at most 12 readouts"):
        Board.from_qiskit(circuit)


def test_a_random_bit_that_makes_no_difference_is_no_obstacle():
    circuit = QuantumCircuit(QuantumRegister(4), register := ClassicalRegister(3))
    circuit.h(2)
    circuit.measure(range(3), range(3))
    with circuit.if_test(expr.equal(expr.bit_and(register, 3), 3)):
        circuit.x(3)
    assert corrected(circuit, 3) == list("IIIXIIIX")


def test_a_loop_is_unrolled_unless_it_is_huge():
    circuit = QuantumCircuit(1)
    with circuit.for_loop(range(1, 3)) as turn, circuit.box():
        circuit.rz(turn * pi / 2, 0)
    assert Board.from_qiskit(circuit).gates == ("S a0", "Z b0")
    with circuit.for_loop(range(10**12)):
        circuit.h(0)
    with pytest.raises(LimitError, match="200,000 gates"):
        Board.from_qiskit(circuit)


@pytest.mark.parametrize(
    ("add", "cause"),
    [
        (lambda c, body: c.rz(0.3, 1), r"“rz” on qubit 1.*rz\(0.3\)"),
        (lambda c, body: c.rz(Parameter("a"), 1), "“rz”.*no value"),
        (lambda c, body: c.while_loop((0, 1), body("x"), [1], []), "“while_loop”.*control flow"),
        (lambda c, body: c.if_test((0, 1), body("h"), [1], []), "“if_else”.*Only X, Y and Z"),
        (lambda c, body: c.if_test((0, 1), body("reset"), [1], []), "“if_else”.*Only X, Y and Z"),
        (lambda c, body: c.if_test((c.cregs[0], 1), body("x"), [1], []), "“if_else”.*random"),
        (lambda c, body: c.store(c.clbits[0], True), "“store”.*no definition"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(add, cause):
    def body(name):
        block = QuantumCircuit(1)
        getattr(block, name)(0)
        return block

    circuit = QuantumCircuit(2, 2)
    circuit.h(0)
    circuit.measure([0, 1], [0, 1])
    add(circuit, body)
    with pytest.raises(QwarsError, match=f"Instruction 4, {cause}"):
        Board.from_qiskit(circuit)
