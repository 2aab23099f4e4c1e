"""The rules of the penny flip, the EWL scheme and TiqTaqToe."""
