"""Circuits to and from Qiskit, and Qiskit code for students to read."""
