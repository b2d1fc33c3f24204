"""What the platforms call the columns of a roster, in English and Dutch, as `key_of` gives them.

Moodle's are the strings of its language packs, named in the comments. The others follow the
platforms' documentation and sample exports.
"""

import re

PARTICIPANT = ("identifier", "identificatie")  # recordid
MAXIMUM = (  # maxgrade
    *("maximumgrade", "maximaalcijfer", "maximumcijfer", "maximalebeoordeling"),
    *("maximumbeoordeling", "maximum", "max", "maxscore", "maxpoints", "maxpunten"),
)
SCALE = ("scale", "schaal")  # scale
CHANGEABLE = ("gradecanbechanged", "hetcijferkangewijzigdworden")  # gradecanbechanged
HANDED_IN = ("lastmodifiedsubmission", "laatstgewijzigdinzending")  # lastmodifiedsubmission
DUE = ("duedate", "uitersteinleverdatum")  # duedate
GROUP = ("group", "groep", "team", "groupname", "groepsnaam")  # submissionteam
BLIND = ("participant", "deelnemer")  # hiddenuser
EXTENSION = re.compile(  # userextensiondate; dashes part it from the rest of a status
    r"(?:Extension granted until|Extra tijd gegeven tot):(.+?)(?:\s-\s|\s-$|$)", re.IGNORECASE
)
NO = ("no", "nee")
GRADE = ("grade", "cijfer", "beoordeling", "score", "punten", "points")

FULL_NAME = ("fullname", "volledigenaam", "student", "studentname", "name", "naam", "leerling")
FIRST_NAME = ("firstname", "voornaam", "givenname")
LAST_NAME = ("lastname", "surname", "achternaam", "familienaam", "familyname")
LOGINS = (
    *("username", "gebruikersnaam", "login", "loginid", "sisloginid", "sisuserid", "orgdefinedid"),
    *("email", "emailaddress", "emailadres", "idnumber", "idnummer", "studentid", "sid"),
    *("studentnumber", "studentnummer", "studentennummer", "githubusername"),
)
CANVAS_ID = "canvasuserid"
"""In its export of groups."""
OF_PEOPLE = frozenset((*PARTICIPANT, *FULL_NAME, *FIRST_NAME, *LAST_NAME, *LOGINS, CANVAS_ID, "id"))

CANVAS_OWN = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section", "sectie"),
)
CANVAS_COLUMN = re.compile(r"(.+?)\s*\(\d+\)")
CANVAS_TOTAL = re.compile(r"(current|final|override) (score|points|grade|status)|^notes$", re.I)
POINTS_POSSIBLE = ("pointspossible", "mogelijkepunten", "puntenmogelijk", "aantalmogelijkepunten")

BRIGHTSPACE_COLUMN = re.compile(r"(.+?) (?:Points Grade|Puntencijfer)\s*(?:<(.*)>)?", re.I)
BRIGHTSPACE_GRADE = re.compile(
    r"(Points Grade|Text Grade|Puntencijfer|Numerator|Denominator|Symbol)\s*(<.*>)?$", re.I
)
END_OF_LINE = ("endoflineindicator", "eindederegelindicator", "regeleindeindicator")

BLACKBOARD_COLUMN = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+")
TOTALS = ("total", "weightedtotal", "totaal", "gewogentotaal")
