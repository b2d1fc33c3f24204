"""What a student is told and shown of a turtle's drawing."""
