"""What a course is: its exercises, their checks, and the files that they are read from."""
