def unique_day(day, birthdays):
    pass


def unique_month(month, birthdays):
    pass


def contains_unique_day(month, birthdays):
    pass
