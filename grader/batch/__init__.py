"""Grades a class: list the download, file it by student, match, grade, store, publish."""
