"""Random armies and gates. A seed's exercise depends on each draw, so their order is fixed."""

from random import Random

from ..engine.circuit import Circuit
from ..engine.gates import GATES
from ..engine.pauli import weight
from ..game.hand import Hand
from ..game.placing import placements
from ..game.rules import Rules


def random_army(random: Random, wires: int) -> str:
    while not weight(army := "".join(random.choices("IXZXZY", k=wires))):
        pass
    return army


def scatter(random: Random, circuit: Circuit, gates: int, names: str, rules: Rules) -> Circuit:
    """The circuit with up to that many more gates. A name given twice is twice as likely."""
    for name in random.choices(names.split(), k=gates):
        if options := list(placements(circuit, Hand(((GATES[name], 1),)), rules)):
            circuit = circuit.place(random.choice(options))
    return circuit
