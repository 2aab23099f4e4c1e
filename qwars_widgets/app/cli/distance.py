"""What `qwars distance` prints."""

import gc
import json
from dataclasses import asdict
from pathlib import Path

from ...content.any_circuit import load_circuit
from ...decoding.distance import circuit_distance
from ...engine.errors import blaming
from .trace_and_faults import print_lines


def print_distance(file: Path, *, as_json: bool) -> None:
    # A large circuit is many tuples and no cycles. Looking for cycles would take much of the time.
    gc.disable()
    try:
        circuit = load_circuit(file)
        with blaming(str(file)):
            found = circuit_distance(circuit)
    finally:
        gc.enable()
    lines = [str(found)]
    if found.faults:
        lines.append(f"An undetected logical error: {', '.join(found.faults)}")
    print_lines([json.dumps(asdict(found))] if as_json else [*lines, *found.notes])
