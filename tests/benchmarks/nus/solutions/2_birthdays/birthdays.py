def unique_day(day, birthdays):
    return [its_day for _, its_day in birthdays].count(day) == 1


def unique_month(month, birthdays):
    return [its_month for its_month, _ in birthdays].count(month) == 1


def contains_unique_day(month, birthdays):
    days = [day for its_month, day in birthdays if its_month == month]
    return any(unique_day(day, birthdays) for day in days)
