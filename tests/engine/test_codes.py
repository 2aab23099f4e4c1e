from random import Random

import numpy as np
import pytest
import stim

from qwars_widgets import QwarsError
from qwars_widgets.engine.codes import Code, read_operators
from tests.oracles import random_pauli


def random_code(random, wires, checks):
    tableau = stim.Tableau(wires)
    for _ in range(20 * wires):
        gate = stim.Tableau.from_named_gate(random.choice(["H", "S", "CX"]))
        tableau.append(gate, random.sample(range(wires), len(gate)))
    zs = [str(tableau.z_output(n))[1:].replace("_", "I") for n in range(wires)]
    return Code(wires, tuple(zs[:checks]), tuple(zs[checks:]))


def least_weight(error, stabilizers):
    def codes(letters):
        return np.array(["IXZY".index(letter) for letter in letters], dtype=np.uint8)

    coset = codes(error)[None]
    for stabilizer in stabilizers:
        coset = np.concatenate([coset, coset ^ codes(stabilizer)])
    return np.count_nonzero(coset, axis=1).min()


@pytest.mark.parametrize(("wires", "checks"), [(5, 4), (7, 3), (13, 12), (14, 13), (16, 14)])
def test_weight_is_the_least_over_all_products_of_stabilizers(wires, checks):
    random = Random(wires)
    code = random_code(random, wires, checks)
    for size in [0, 1, 2, 3, 4, wires] * 5:
        error = stim.PauliString(wires)
        for wire in random.sample(range(wires), size):
            error[wire] = random.choice("XYZ")
        for stabilizer in random.sample(code.stabilizers, random.randrange(3)):
            error *= stim.PauliString(stabilizer)
        letters = "".join("IXYZ"[code] for code in error)
        (weight, exact), least = code.weight(letters), least_weight(letters, code.stabilizers)
        assert weight == least if exact else weight >= least > 2
        assert exact or checks > 12


def test_the_syndrome_and_logical_flips_are_anticommutations():
    random = Random(1)
    code = random_code(random, 6, 4)
    for error in (random_pauli(random, 6) for _ in range(30)):
        operators = map(stim.PauliString, code.stabilizers + code.logicals)
        bits = [not stim.PauliString(error).commutes(operator) for operator in operators]
        assert code.syndrome(error) == "".join(str(int(bit)) for bit in bits[:4])
        assert code.flipped(error) == tuple(np.flatnonzero(bits[4:]))


def test_wires_that_no_operator_touches_add_no_weight():
    assert Code(4, ("ZZII", "IZZI")).weight("XIIY") == (1, True)


def test_operators_that_anticommute_are_refused():
    with pytest.raises(QwarsError, match="anticommute"):
        Code(2, read_operators("ZZ; XI", 2))
