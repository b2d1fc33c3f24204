"""What the texts of the statement and the reference say about inputs. Nothing is run."""
