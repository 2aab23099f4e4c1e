"""All single faults, beside Stim's flip simulator. Run it with `python -m benchmarks.faults`."""

import tracemalloc
from collections import defaultdict
from random import Random
from time import process_time

import numpy as np
import stim

from benchmarks.propagation import best_times
from qwars_widgets.app.cli.trace_and_faults import StudiedCircuit, fault_lines
from qwars_widgets.engine.circuit import Circuit
from qwars_widgets.engine.codes import Code
from qwars_widgets.engine.faults import fault_sites
from qwars_widgets.engine.notation import read_placement
from qwars_widgets.engine.sweep import Sweep
from qwars_widgets.formats.stim.circuits import read_stim
from tests import oracles
from tests.fault_oracles import stim_line


def swept(circuit):
    sweep = Sweep(circuit, fault_sites(circuit), ends=True)
    return [effect.pauli for _, effects in sweep.by_site() for effect in effects]


def named_too(circuit):
    return [effect.pauli for _, effect in Sweep(circuit, fault_sites(circuit), ends=True)]


def simulator(wires, batch):
    return stim.FlipSimulator(
        batch_size=batch, num_qubits=wires, disable_stabilizer_randomization=True
    )


def one_at_a_time(wires, faults, tails):
    """A simulator for each fault, which runs the rest of the circuit in one call."""
    found = []
    for column, paulis in faults:
        frames = simulator(wires, 1)
        for wire, letter in paulis:
            frames.set_pauli_flip(letter, qubit_index=wire, instance_index=0)
        frames.do(tails[column + 1])
        found.append(str(frames.peek_pauli_flips()[0])[1:].replace("_", "I"))
    return found


def batched(wires, faults, columns):
    """One simulator with an instance for each fault, set as its column is reached.

    This is quicker than `broadcast_pauli_errors`, even with masks that are ready made.
    """
    frames, at = simulator(wires, len(faults)), defaultdict(list)
    for instance, (column, paulis) in enumerate(faults):
        at[column] += [(instance, wire, letter) for wire, letter in paulis]
    for column, gates in enumerate([stim.Circuit(), *columns], -1):
        frames.do(gates)
        for instance, wire, letter in at[column]:
            frames.set_pauli_flip(letter, qubit_index=wire, instance_index=instance)
    xs, zs, *_ = frames.to_numpy(transpose=True, output_xs=True, output_zs=True)
    letters = np.frombuffer(b"IXZY", dtype=np.uint8)[xs + 2 * zs]
    return np.ascontiguousarray(letters).view(f"S{wires}").ravel().astype(str).tolist()


def compare(wires, width):
    moves = oracles.random_moves(Random(1), wires, width, fill=1)
    circuit = Circuit(wires, width).place(*map(read_placement, moves))
    named = [fault for fault, _ in Sweep(circuit, fault_sites(circuit))]
    faults = [(f.cells[0].column, [(at.wire, p) for at, p in f.paulis]) for f in named]
    columns = [stim.Circuit("\n".join(map(stim_line, circuit.by_column[c]))) for c in range(width)]
    tails = [sum(columns[start:], stim.Circuit()) for start in range(width + 1)]
    contenders = {
        "Sweep": lambda: swept(circuit),
        "Sweep, naming each fault too": lambda: named_too(circuit),
        "FlipSimulator, one fault at a time": lambda: one_at_a_time(wires, faults, tails),
        "FlipSimulator, batched": lambda: batched(wires, faults, columns),
    }
    assert all(call() == swept(circuit) for call in contenders.values())
    times = best_times(contenders)
    print(f"{wires} x {width}, {len(moves)} gates, {len(faults)} faults")
    for name, seconds in times.items():
        print(f"  {name:40} {seconds * 1e3:7.1f} ms  {seconds / times['Sweep']:6.2f} x ours")


def listing(text):
    """All that `qwars faults --json` does with a file's text. Gives the number of faults."""
    circuit = read_stim("surface.stim", text)
    subject = StudiedCircuit("surface.stim", circuit, Code(circuit.wires))
    return sum(1 for _ in fault_lines(subject, as_json=True)) - 2


def grow(distance, rounds):
    circuit = stim.Circuit.generated(
        "surface_code:rotated_memory_z",
        distance=distance,
        rounds=rounds,
        after_clifford_depolarization=0.001,
        before_round_data_depolarization=0.001,
        before_measure_flip_probability=0.001,
        after_reset_flip_probability=0.001,
    )
    times = []
    for _ in range(3):
        start = process_time()
        count = listing(str(circuit))
        times.append(process_time() - start)
    tracemalloc.start()
    listing(str(circuit))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"distance {distance}, {rounds:3} rounds: {count:7,} faults in {min(times):.2f} s, "
        f"{min(times) / count * 1e6:.1f} us and {peak / count:.0f} bytes of peak memory each"
    )


if __name__ == "__main__":
    compare(17, 40)
    grow(5, 20)
    grow(5, 200)
