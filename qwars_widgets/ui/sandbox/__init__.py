"""Studying any circuit, and what each fault does to it."""
