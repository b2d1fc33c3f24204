"""What an author does with a course: start it, add to it, prove it, and hand it out."""
