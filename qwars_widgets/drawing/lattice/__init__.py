"""A circuit seen from above: its qubits on the plane, one layer at a time."""
