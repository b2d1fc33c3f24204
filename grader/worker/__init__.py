"""The student's side of the border. Standard library only."""
