"""Screens in a browser's worker, on Pyodide, for the static site."""
