from grader import Exercise

exercise = Exercise()
exercise.tests_find_faults("tienduizend", points=10)

exercise.hint(
    {
        "nl": "Het spel heeft drie regels. Schrijf voor elke regel minstens één test, met het "
        "precieze aantal punten.",
        "en": "The game has three rules. Write at least one test for each, with the exact number "
        "of points.",
    }
)
exercise.hint(
    {
        "nl": "Twee gelijke stenen zijn nog geen drie gelijke. Wat als dat twee enen zijn, of twee "
        "vijven?",
        "en": "Two equal dice are not yet three of a kind. What if those are two ones, or two "
        "fives?",
    }
)
