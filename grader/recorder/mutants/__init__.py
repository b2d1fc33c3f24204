"""Copies of a reference with one change each, for `build` and for `verify`."""
