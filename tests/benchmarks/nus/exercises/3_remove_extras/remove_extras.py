def remove_extras(lst):
    pass
