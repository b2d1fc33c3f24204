def search(x, seq):
    """As many places from the start as there are smaller values."""
    return sum(value < x for value in seq)
