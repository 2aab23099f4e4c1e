"""Screens: state in, HTML and shapes out, events back. Each feature has a folder."""
