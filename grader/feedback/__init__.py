"""Puts a verdict into words: diagnoses, and the Dutch and English catalogues."""
