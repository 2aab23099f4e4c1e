"""Find the fault, and survive: cause a stated harm, or prevent it."""
