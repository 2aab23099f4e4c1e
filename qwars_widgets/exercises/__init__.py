"""Exercises and their goals."""
