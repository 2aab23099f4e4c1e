"""Pattern: add gates so that armies arrive as their targets."""
