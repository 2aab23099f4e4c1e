"""Expected values from Qiskit and Stim, worked out from move text without the engine."""

import re
from itertools import product

import numpy as np
import stim
from qiskit import QuantumCircuit
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.quantum_info import Clifford, Operator, Pauli, SparsePauliOp

from qwars_widgets.engine.circuit import Circuit
from qwars_widgets.engine.gates import GATES
from qwars_widgets.engine.notation import read_placement

CLIFFORD = [name for name, gate in GATES.items() if not gate.removes and name not in ("T", "TDG")]
MEASURING = [name for name, gate in GATES.items() if gate.removes]
assert len(CLIFFORD) >= 13, "Tests loop over these."
assert len(MEASURING) >= 3
STANDARD_GATES = get_standard_gate_name_mapping()
STIM_NAMES = {"ID": "I", "SDG": "S_DAG", "SX": "SQRT_X", "SXDG": "SQRT_X_DAG", "MZ": "M", "M": "MR"}
COLUMNS = [
    *"abcdefghijklmnopqrstuvwxyz",
    *("a" + letter for letter in "abcdefghijklmnopqrstuvwxyz"),
]


def stim_name(name):
    """A gate that Qiskit can't vouch for is taken to be what its row says."""
    if name not in CLIFFORD or name.lower() in STANDARD_GATES:
        return STIM_NAMES.get(name, name)
    images = [stim.PauliString(image) for image in GATES[name].images]
    tableau = stim.Tableau.from_conjugated_generators(xs=images[::2], zs=images[1::2])
    fixed = (g for g in stim.gate_data().values() if g.is_unitary and not g.takes_pauli_targets)
    return next(gate.name for gate in fixed if gate.tableau == tableau)


def qiskit_gate(name):
    if name.lower() in STANDARD_GATES:
        return STANDARD_GATES[name.lower()]
    labels = [image[0] + image[:0:-1] for image in GATES[name].images]
    clifford = Clifford.from_dict({"destabilizer": labels[::2], "stabilizer": labels[1::2]})
    return clifford.to_circuit().to_gate()


def circuit_of(wires, columns, *moves):
    return Circuit(wires, columns).place(*map(read_placement, moves))


def all_paulis(wires):
    return ["".join(letters) for letters in product("IXYZ", repeat=wires)]


def random_pauli(random, wires):
    return "".join(random.choices("IXYZ", k=wires))


def random_moves(random, wires, columns, names=CLIFFORD, fill=0.8):
    moves = []
    for column in COLUMNS[:columns]:
        free = random.sample(range(wires), wires)
        while free:
            name = random.choice(names)
            cells = [f"{column}{free.pop()}" for _ in range(min(GATES[name].size, len(free)))]
            if len(cells) == GATES[name].size and random.random() < fill:
                moves.append(" ".join([name, *cells]))
    return moves


def in_order(moves):
    """Each move as (name, wires), by column and then from the top."""
    parsed = []
    for move in moves:
        name, *cells = move.split()
        column = COLUMNS.index(re.match("[a-z]+", cells[0])[0])
        parsed.append((column, [int(re.search("[0-9]+", cell)[0]) for cell in cells], name))
    return [(name, wires) for _, wires, name in sorted(parsed)]


def qiskit_circuit(wires, moves):
    circuit = QuantumCircuit(wires)
    for name, targets in in_order(moves):
        circuit.append(qiskit_gate(name), targets)
    return circuit


def qiskit_evolve(letters, operation, backward=False):
    """Qiskit's answer, signed, with wire 0 first."""
    label = Pauli(letters[::-1]).evolve(operation, frame="h" if backward else "s").to_label()
    return ("-" if label[0] == "-" else "+") + label.lstrip("-")[::-1]


def qiskit_conjugate(letters, circuit, backward=False):
    """U P U† as {string: coefficient}, from matrices."""
    unitary = Operator(circuit).adjoint() if backward else Operator(circuit)
    matrix = unitary.data @ Pauli(letters[::-1]).to_matrix() @ unitary.data.conj().T
    terms = SparsePauliOp.from_operator(matrix, atol=1e-9).to_list()
    return {label[::-1]: coefficient.real for label, coefficient in terms}


def stim_frame(letters, moves, backward=False):
    """The arriving letters and flipped readouts. Backward is the game's: M acts alike both ways."""
    simulator = stim.FlipSimulator(
        batch_size=1, num_qubits=len(letters), disable_stabilizer_randomization=True
    )
    for wire, letter in enumerate(letters):
        simulator.set_pauli_flip(letter, qubit_index=wire, instance_index=0)
    for name, targets in in_order(moves)[:: -1 if backward else 1]:
        gate = stim.gate_data(stim_name(name))
        gate = gate.inverse if backward and gate.is_unitary else gate
        simulator.do(stim.CircuitInstruction(gate.name, targets))
        if name in (*MEASURING, "M"):
            has_x = simulator.peek_pauli_flips()[0][targets[0]] in (1, 2)
            simulator.set_pauli_flip(
                "X" if has_x else "I", qubit_index=targets[0], instance_index=0
            )
    flips = np.flatnonzero(simulator.get_measurement_flips()[:, 0])
    return str(simulator.peek_pauli_flips()[0])[1:].replace("_", "I"), tuple(flips)


def score(letters):
    return sum({"I": 0, "X": 1, "Z": 1, "Y": 2}[letter] for letter in letters)


def stim_points(armies, moves):
    """What the two armies score across those gates."""
    return tuple(
        score(stim_frame(army, moves, backward=i == 1)[0]) for i, army in enumerate(armies)
    )


def game_points(letters, moves, backward=False):
    """An army's score under game rules, T included.

    MR swaps its wire's error onto a fresh qubit, which keeps apart lines that lost different
    soldiers. Only the board's own wires score.
    """
    gates = in_order(moves)
    if not any(name in ("T", "TDG") for name, _ in gates):
        return score(stim_frame(letters, moves, backward)[0])
    wires, spare = len(letters), sum(name == "MR" for name, _ in gates)
    army = SparsePauliOp((letters + "I" * spare)[::-1])
    for name, targets in gates[:: -1 if backward else 1]:
        if name == "MR":
            spare -= 1
            name, targets = "SWAP", [targets[0], wires + spare]
        gate = SparsePauliOp.from_operator(Operator(qiskit_gate(name)))
        gate = (gate.adjoint() if backward else gate).apply_layout(targets, army.num_qubits)
        army = gate.dot(army).dot(gate.adjoint()).simplify()
    return sum(abs(factor) ** 2 * score(label[::-1][:wires]) for label, factor in army.to_list())
