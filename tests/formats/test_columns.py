from qiskit import QuantumCircuit

from qwars_widgets import Board
from tests.oracles import qiskit_conjugate


def test_a_sum_crosses_a_whole_toffoli_before_the_measurements_stop_it():
    toffoli = QuantumCircuit(3)
    toffoli.ccx(0, 1, 2)
    measured = QuantumCircuit(3, 3).compose(toffoli)
    measured.measure(range(3), range(3))
    stopped = Board.from_qiskit(measured).forward("XII")
    terms = {pauli: round(factor, 9) for factor, pauli in stopped.terms}
    assert terms == {p: round(f, 9) for p, f in qiskit_conjugate("XII", toffoli).items()}
