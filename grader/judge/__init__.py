"""Runs scripts against a program in a worker, compares what they show, and decides."""
