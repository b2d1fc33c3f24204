"""The inputs that are like the examples: their shapes, and the guesses that they keep."""
