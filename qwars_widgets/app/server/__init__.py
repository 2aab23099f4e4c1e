"""Voila, set up to serve the app to a class."""
