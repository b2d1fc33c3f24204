"""Readers for Dodona repositories, as they are. They make the same scripts as any reader."""
