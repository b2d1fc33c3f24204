from grader import Exercise

exercise = Exercise()
exercise.examples("beste_reeks", points=1)
exercise.agrees_with_reference("beste_reeks", cases=150, points=4)
exercise.scales_like_reference("beste_reeks", points=5)

exercise.hint(
    {
        "nl": "Schrijf twee reeksen op die één plaats van elkaar verschillen. Welke worpen hebben "
        "ze gemeen?",
        "en": "Write down two runs that are one place apart. Which throws do they share?",
    }
)
exercise.hint(
    {
        "nl": "Tel alleen de eerste reeks helemaal op. Schuif dan telkens één plaats op: er komt "
        "een worp bij, en er gaat er een af.",
        "en": "Add up only the first run in full. Then move one place at a time: one throw comes "
        "in, and one goes out.",
    }
)
