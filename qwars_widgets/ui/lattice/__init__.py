"""The lattice, the matching graph and the decoder on the page."""
