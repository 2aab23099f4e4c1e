"""Seeded circuits with every kind of instruction, and the faults to try on them."""

from qwars_widgets.engine.annotations import START
from qwars_widgets.engine.faults import Fault
from qwars_widgets.engine.gates import GATES, product_measurement
from qwars_widgets.engine.notation import Cell
from qwars_widgets.engine.propagation import no_error, propagate
from qwars_widgets.formats.columns import CircuitBuilder
from tests.oracles import CLIFFORD, MEASURING

# Without faults, these leave every readout fixed, so that any condition can be followed.
_CLASSICAL = ["X", "Z", "S", "CX", "CZ", "SWAP"]


def random_circuit(random, wires=4, length=30, *, splits=False):
    """Its conditions are parities, or else it is classical and they are anything."""
    builder, classical = CircuitBuilder(wires), not splits and random.random() < 0.5
    names = [*(_CLASSICAL if classical else CLIFFORD), *MEASURING, "MZ", "if", "if"]
    names += ["MPP", *(["T", "TDG"] * 2 if splits else [])]
    for name in random.choices(names, k=length):
        if name == "MPP":
            on = random.sample(range(wires), random.randint(1, 3))
            letters = "".join(random.choices("Z" if classical else "XYZ", k=len(on)))
            builder.gate(product_measurement(letters), *on)
        elif name != "if":
            builder.gate(GATES[name], *random.sample(range(wires), GATES[name].size))
        elif builder.readouts:
            count = min(builder.readouts, random.randint(1, 3))
            readouts = random.sample(range(builder.readouts), count)
            values = random.choices(range(2**count), k=2) if classical else None
            pauli, wire = random.choice("XYZ"), random.randrange(wires)
            builder.correction(pauli, wire, readouts, values, negated=random.random() < 0.5)
    return builder.circuit()


def input_effects(circuit, wires):
    """What becomes of X, Y and Z at the start of each of the first wires."""
    faults = (Fault(((Cell(START, wire), letter),)) for wire in range(wires) for letter in "XYZ")
    results = (propagate(circuit, no_error(circuit), fault=fault) for fault in faults)
    return [(result.pauli[:wires], result.flips) for result in results]
