"""Pauli strings, the gate table, circuits and propagation."""
