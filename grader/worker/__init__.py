"""The student's side of the process border. Standard library only, and quick to import."""
