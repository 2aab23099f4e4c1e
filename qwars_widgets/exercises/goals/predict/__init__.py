"""Predict: say what an army becomes, or sets off."""
