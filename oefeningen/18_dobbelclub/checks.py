from grader import Exercise

exercise = Exercise()
exercise.examples("leeftijd", points=1)
exercise.agrees_with_reference("leeftijd", cases=150, points=4)

exercise.examples("dagen_tot_toernooi", points=1)
exercise.agrees_with_reference("dagen_tot_toernooi", cases=100, points=4)

exercise.hint(
    {
        "nl": "Trek eerst de jaartallen van elkaar af. Wanneer is dat er één te veel?",
        "en": "First subtract the years. When is that one too many?",
    }
)
exercise.hint(
    {
        "nl": "Niet elke maand is even lang. Tel er telkens een dag bij, zolang de dag erna nog in "
        "dezelfde maand valt.",
        "en": "Months differ in length. Keep adding a day, for as long as the next day is still in "
        "the same month.",
    }
)
