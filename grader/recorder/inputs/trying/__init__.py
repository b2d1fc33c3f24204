"""Tries inputs on the reference and its mutants, and notes what each shows."""
