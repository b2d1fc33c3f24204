"""Test suites for TESTed, Dodona's judge for all languages."""
