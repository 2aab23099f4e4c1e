"""What `qwars sample` prints."""

import json
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ...content.any_circuit import load_circuit
from ...decoding.sampling import sample_circuit
from ...engine.errors import blaming
from ...formats.files import FileError
from .trace_and_faults import print_lines


def print_sample(file: Path, shots: int, seed: str | None, *, as_json: bool) -> None:
    """Where there is no logical error rate, it prints the other counts and then refuses."""
    circuit, console = load_circuit(file), Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    with blaming(str(file)), bar:
        task = bar.add_task("Sampling. Ctrl+C stops and shows what is known.", total=shots)
        found = sample_circuit(circuit, shots, seed, lambda done: bar.update(task, completed=done))
    refused = found.errors is None
    if as_json:
        rates = {"rate": found.rate, "interval": found.interval, "per": "shot"}
        print_lines([json.dumps(asdict(found) | rates)])
    else:
        print_lines([str(found), *(found.notes[1:] if refused else found.notes)])
    if refused:
        raise FileError(str(file), None, found.notes[0])
