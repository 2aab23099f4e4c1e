"""Win in N and mate in N: outscore another army."""
