"""What may hold of a value, or between two, beyond what its own shape says."""
