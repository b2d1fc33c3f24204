"""Slips that a program's text shows. Each rule takes one node, and gives a clue or None."""
