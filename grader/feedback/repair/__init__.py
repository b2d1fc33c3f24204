"""Searches for one small edit that makes a failing program pass. Only its line is ever told."""
