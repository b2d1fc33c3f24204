"""Judges answers that are left to chance."""
