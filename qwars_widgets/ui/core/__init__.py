"""What every screen is made of, and what it asks of its host."""
