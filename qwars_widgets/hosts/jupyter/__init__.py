"""Screens as ipywidgets on ipycanvas, for Voila and JupyterLab."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("widget.js")
# The app's server sets these for its kernels.
OWN_PAGE_VARIABLE = "QWARS_OWN_PAGE"
PUBLIC_URL_VARIABLE = "QWARS_PUBLIC_URL"
