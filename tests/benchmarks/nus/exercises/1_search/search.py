def search(x, seq):
    pass
