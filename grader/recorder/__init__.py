"""Runs an exercise's examples and declarations against its reference, to make a suite."""
