"""What a batch says to students, in each language."""

from enum import StrEnum


class Reason(StrEnum):
    """Why a file was not graded. Each is also the key of its wording."""

    OUTSIDE = "outside"
    LINK = "link"
    SPECIAL = "special"
    UNREADABLE = "unreadable"
    DAMAGED = "damaged"
    ENCRYPTED = "encrypted"
    OTHER_ARCHIVE = "other-archive"
    TOO_LARGE = "too-large"
    TOO_MANY = "too-many"
    TOO_DEEP = "too-deep"
    NO_STUDENT = "no-student"
    NO_EXERCISE = "no-exercise"
    AMBIGUOUS = "ambiguous"
    NOT_PYTHON = "not-python"
    BETTER_MATCH = "better-match"
    OTHER_EXERCISE = "other-exercise"
    EARLIER_ATTEMPT = "earlier-attempt"
    PLACEHOLDER = "placeholder"
    COURSE_FILE = "course-file"
    CLUTTER = "clutter"

    @property
    def routine(self) -> bool:
        """Whether every download has such files, so that nobody needs to look at them."""
        return self in _ROUTINE


_ROUTINE = (
    Reason.OTHER_EXERCISE,
    Reason.EARLIER_ATTEMPT,
    Reason.PLACEHOLDER,
    Reason.COURSE_FILE,
    Reason.CLUTTER,
)

WORDS = {
    "en": {
        "outside": "its path points outside the folder",
        "link": "it is a link, and links are never followed",
        "special": "it is no ordinary file",
        "unreadable": "it cannot be read",
        "damaged": "the archive is damaged",
        "encrypted": "it is locked with a password",
        "other-archive": "only ordinary zip archives are opened",
        "too-large": "it is past the limit of size",
        "too-many": "it is past the limit on the number of files",
        "too-deep": "it is past the limit of nesting",
        "no-student": "its name does not say whose it is",
        "no-exercise": "neither its name nor its code fits an exercise",
        "ambiguous": "it is not clear which file is meant for which exercise",
        "not-python": "it is no Python file",
        "better-match": "another file fits the exercise better",
        "other-exercise": "it belongs to an exercise that was not asked for",
        "earlier-attempt": "a later attempt counts",
        "placeholder": "it is empty, and stands for no submission",
        "course-file": "it is one of the course's own files",
        "clutter": "a program or the learning platform made it",
        "renamed": "{file} was graded as {expected}. Next time, use that name.",
        "attempts": "Of your {count} attempts, the last one counts.",
        "nothing": "No file was handed in for this exercise.",
        "nothing-usable": "No file that can be graded was found for this exercise.",
        "skipped": "{file} was not graded: {reason}.",
        "undecided": "Not graded, because it is not clear which file is meant: {files}.",
        "fault": "Not checked, and your code is not to blame: {problem}",
        "total": "Total: {score} of {most} points.",
    },
    "nl": {
        "outside": "het pad wijst buiten de map",
        "link": "het is een koppeling, en die worden nooit gevolgd",
        "special": "het is geen gewoon bestand",
        "unreadable": "het kan niet gelezen worden",
        "damaged": "het archief is beschadigd",
        "encrypted": "het is met een wachtwoord beveiligd",
        "other-archive": "alleen gewone zip-archieven worden geopend",
        "too-large": "het is groter dan toegelaten",
        "too-many": "er zijn meer bestanden dan toegelaten",
        "too-deep": "het zit dieper genest dan toegelaten",
        "no-student": "de naam zegt niet van wie het is",
        "no-exercise": "de naam en de code passen bij geen enkele oefening",
        "ambiguous": "het is niet duidelijk welk bestand bij welke oefening hoort",
        "not-python": "het is geen Python-bestand",
        "better-match": "een ander bestand past beter bij de oefening",
        "other-exercise": "het hoort bij een oefening die niet gevraagd werd",
        "earlier-attempt": "een latere poging telt",
        "placeholder": "het is leeg, en betekent dat er niets is ingediend",
        "course-file": "het is een bestand van de cursus zelf",
        "clutter": "een programma of het leerplatform heeft het gemaakt",
        "renamed": "{file} is verbeterd als {expected}. Gebruik de volgende keer die naam.",
        "attempts": "Van je {count} pogingen telt de laatste.",
        "nothing": "Voor deze oefening is geen bestand ingediend.",
        "nothing-usable": "Voor deze oefening is geen bruikbaar bestand gevonden.",
        "skipped": "{file} is niet verbeterd: {reason}.",
        "undecided": "Niet verbeterd, want het is niet duidelijk welk bestand bedoeld is: {files}.",
        "fault": "Niet gecontroleerd, en dat ligt niet aan je code: {problem}",
        "total": "Totaal: {score} van de {most} punten.",
    },
}


def say(language: str, key: str, /, **values: object) -> str:
    return WORDS[language][key].format(**values)
