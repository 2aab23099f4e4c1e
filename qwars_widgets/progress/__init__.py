"""What a student has solved and answered, wherever it is kept."""
