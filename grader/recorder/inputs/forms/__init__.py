"""Reads examples as tuples of values, and writes such a tuple as a script."""
