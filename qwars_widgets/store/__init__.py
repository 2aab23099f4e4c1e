"""What outlives a kernel, kept in a database."""
