"""Compares by the rules of the Dodona format that a check was read from."""
