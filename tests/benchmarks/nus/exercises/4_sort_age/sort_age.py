def sort_age(lst):
    pass
