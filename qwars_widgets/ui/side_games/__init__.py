"""The penny flip, EWL games and TiqTaqToe."""
