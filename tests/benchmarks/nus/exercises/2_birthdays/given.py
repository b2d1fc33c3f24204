tuple_of_possible_birthdays = (
    ("March", "3"),
    ("March", "21"),
    ("April", "3"),
    ("October", "8"),
    ("October", "12"),
    ("December", "12"),
)
