def top_k(lst, k):
    pass
