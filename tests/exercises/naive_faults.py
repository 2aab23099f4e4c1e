"""The goals about faults, judged by Stim one fault at a time."""

from functools import cache
from itertools import combinations, product

import stim

from qwars_widgets.engine.faults import read_fault
from qwars_widgets.exercises.exercise import Attempt
from tests.fault_oracles import flip_frame, real_run, stim_line
from tests.oracles import all_paulis


def single_faults(circuit):
    """As the course defines them, in the notation."""
    yield from (f"X{wire}" for wire in range(circuit.wires))
    for placed in circuit.gates:
        name, cells = placed.gate.name, placed.cells
        if name in ("MZ", "MR", "MPP"):
            yield f"flip@{cells[0]}"
        if name in ("MR", "R"):
            yield f"X@{cells[0]}"
        elif name not in ("MZ", "MPP"):
            for letters in all_paulis(len(cells))[1:]:
                yield "*".join(f"{p}@{c}" for p, c in zip(letters, cells, strict=True) if p != "I")


def data_wires(code):
    operators = code.stabilizers + code.logicals
    touched = {wire for p in operators for wire, letter in enumerate(p) if letter != "I"}
    return sorted(touched) or list(range(code.wires))


@cache
def least_weight(error, stabilizers):
    best = stim.PauliString(error).weight
    for size in range(1, len(stabilizers) + 1):
        for chosen in combinations(stabilizers, size):
            together = stim.PauliString(error)
            for stabilizer in chosen:
                together *= stim.PauliString(stabilizer)
            best = min(best, together.weight)
    return best


def does_harm(circuit, hazard, text):
    detectors, observables, _, pauli = flip_frame(
        circuit, read_fault(text, circuit), real_run(circuit, 0)
    )
    code, wires = hazard.code, data_wires(hazard.code)
    error = "".join(letter if wire in wires else "I" for wire, letter in enumerate(pauli))
    if hazard.harm == "detectors" or detectors:
        return hazard.harm == "detectors" and detectors == hazard.fires
    if hazard.harm == "weight":
        apart = [error.replace(drop, "I").replace("Y", keep) for keep, drop in ("XZ", "ZX")]
        parts = apart if hazard.css else [error]
        return any(least_weight(part, code.stabilizers) >= hazard.weight for part in parts)
    lone = [f"{p}{wire}" for p, wire in product("XYZ", wires)] * hazard.extra_errors
    for other in ["I", *lone]:
        both = stim.PauliString(error) * stim.PauliString(other)
        hidden = all(both.commutes(stim.PauliString(s)) for s in code.stabilizers)
        if hidden and not all(both.commutes(stim.PauliString(p)) for p in code.logicals):
            return True
    return bool(observables)


def does_its_job(circuit, job):
    code, wires = job.code, data_wires(job.code)
    fresh = [wire for wire in range(circuit.wires) if job.prepares or wire not in wires]
    lines = [f"R {wire}" for wire in fresh] + [f"{stim_line(p)}\nTICK" for p in circuit.gates]
    source = stim.Circuit("\n".join(lines))
    made = [placed.cells[0] for placed in circuit.gates if placed.gate.reads]

    def flows(start="", end="", readouts=(), unsigned=False):
        strings = stim.PauliString(start), stim.PauliString(end)
        flow = stim.Flow(
            input=strings[0], output=strings[1], measurements=map(made.index, readouts)
        )
        return source.has_flow(flow, unsigned=unsigned)

    measured = [(cell,) for cell, _ in job.measures]
    flags = [d.readouts for d in circuit.notes.detectors if d.readouts not in measured]
    if not all(flows(readouts=readouts, unsigned=True) for readouts in flags):
        return False
    if job.prepares:
        return all(flows(end=stabilizer) for stabilizer in code.stabilizers)
    # Stim completes the stabilizers to a basis, whose other pairs are the logical operators.
    checks = [stim.PauliString("".join(s[wire] for wire in wires)) for s in code.stabilizers]
    basis = stim.Tableau.from_stabilizers(checks, allow_redundant=True, allow_underconstrained=True)
    outputs = [f(n) for n in range(len(wires)) for f in (basis.x_output, basis.z_output)]
    kept = [
        "".join("IXYZ"[p[wires.index(w)]] if w in wires else "I" for w in range(circuit.wires))
        for p in outputs
        if all(p.commutes(check) for check in checks)
    ]
    return all(flows(p, p) for p in kept) and all(flows(p, readouts=[c]) for c, p in job.measures)


def survives(circuit, goal):
    harmed = (does_harm(circuit, goal.hazard, fault) for fault in single_faults(circuit))
    return does_its_job(circuit, goal.job) and not any(harmed)


def fault_answer_holds(exercise, example):
    goal, circuit = exercise.goal, exercise.terrain
    if goal.kind == "fault":
        return does_harm(circuit, goal.hazard, *example)
    if goal.kind == "survive":
        attempt = Attempt.at(exercise)
        for move in example:
            attempt = goal.play(attempt, move)
        return survives(attempt.circuit, goal) and not survives(circuit, goal)
    detectors, _, flips, pauli = flip_frame(
        circuit, goal.fault or read_fault(goal.army.pauli, circuit), real_run(circuit, 0)
    )
    (answer,) = example
    ones = tuple(index for index, bit in enumerate(answer) if bit == "1")
    if goal.ask == "syndrome":
        checks = enumerate(map(stim.PauliString, goal.stabilizers))
        return ones == tuple(n for n, s in checks if not s.commutes(stim.PauliString(pauli)))
    return (
        answer.lstrip("+-") == pauli
        if goal.ask == "out"
        else ones == (flips if goal.ask == "readouts" else detectors)
    )
