"""Finds each student of the download on the roster, and each member of a group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from grader.batch.errors import StopError
from grader.batch.gradebook.directory import WAYS, Directory, spellings
from grader.batch.gradebook.groups import Groups
from grader.batch.gradebook.roster import Roster
from grader.batch.intake.files import Person, Platform
from grader.batch.intake.students import Student, label_of, unique
from grader.batch.notices import Notices, Topic
from grader.report.folding import key_of


def identify(
    owners: Sequence[Student], roster: Roster, teams: Roster | None, notices: Notices
) -> list[Student]:
    """Everyone in the download or on the roster. Where two could be meant, neither is.

    With `teams`, what one member hands in is the whole group's.
    """
    people = _in_teams(roster, teams, notices) if teams else roster.people
    placing = _Placing(people, notices)
    singles = [owner for owner in owners if not placing.place_group(owner)]
    placing.place_singles(singles)
    if teams:
        placing.share_within_groups()
    return placing.students()


def _in_teams(roster: Roster, teams: Roster, notices: Notices) -> dict[int, Person]:
    """The roster's people, each with the group that `teams` gives them."""
    if not any(member.group for member in teams.people.values()):
        raise StopError("no-groups", path=teams.path)
    if teams is roster:
        return roster.people
    directory = Directory(roster.people.items())
    people = {row: person._replace(group="") for row, person in roster.people.items()}
    for member in teams.people.values():
        rows = directory.fitting(member)
        if len(rows) != 1:
            notices.add(Topic.UNKNOWN_MEMBER, student=member.name, group=member.group)
            continue
        (row,) = rows
        if people[row].group not in ("", member.group):
            raise StopError("two-groups", path=teams.path, student=member.name)
        people[row] = people[row]._replace(group=member.group)
    return people


class _Placing:
    """Puts the work of each owner in the download on the rows that it is for."""

    def __init__(self, people: Mapping[int, Person], notices: Notices) -> None:
        self._people, self._notices = people, notices
        self._directory = Directory(people.items())
        self._groups = Groups(people, self._directory)
        self._own: dict[int, Student] = {}
        self._shared: dict[int, list[Student]] = defaultdict(list)
        self._unplaced: list[Student] = []
        self._in_doubt: set[int] = set()

    def place_group(self, owner: Student) -> bool:
        """Whether it is a group, or may be one."""
        singles, groups = self._groups.rivals(owner.people[0])
        if groups:
            self._in_doubt.update(*(self._groups.members[name] for name in groups))
            self._leave(owner, Topic.STUDENT_OR_GROUP, set(singles), group=", ".join(groups))
            return True
        names = sorted(self._groups.named(owner.people[0]))
        rows = [row for name in names for row in self._groups.members[name]]
        if len(names) > 1:
            self._leave(owner, Topic.AMBIGUOUS, set(rows))
            return True
        rows = rows or self._groups.spelled_out(owner.people[0])
        group = label_of(names[0] if names else owner.label)
        for row in rows:
            self._shared[row].append(owner._replace(group=group))
        return bool(rows)

    def place_singles(self, owners: Sequence[Student]) -> None:
        """By each way in turn, an owner gets the one free row that nobody else claims."""
        for way in WAYS:
            claims: dict[int, list[Student]] = defaultdict(list)
            for owner in owners:
                free = self._directory.find(owner.people, way) - self._own.keys()
                if len(free) == 1:
                    claims[free.pop()].append(owner)
            placed = {row: owners[0] for row, owners in claims.items() if len(owners) == 1}
            self._own |= placed
            labels = {owner.label for owner in placed.values()}
            owners = [owner for owner in owners if owner.label not in labels]
        for owner in owners:
            rows = self._directory.fitting(*owner.people)
            topic = Topic.AMBIGUOUS if len(rows) > 1 else Topic.TAKEN
            self._leave(owner, topic if rows else Topic.NOT_ON_ROSTER, rows)
            # Unless a number tells them apart, either work may be the one that should count.
            if len(rows) == 1 and not owner.id and (rival := self._own.pop(min(rows), None)):
                self._leave(rival, Topic.TAKEN, rows)

    def share_within_groups(self) -> None:
        """Where one member handed in, that work is for all who have none."""
        for name, rows in self._groups.members.items():
            givers = [row for row in rows if row in self._own]
            takers = [row for row in rows if row not in self._own and row not in self._shared]
            if len(givers) == 1 and takers:
                work = self._own.pop(givers[0])._replace(group=label_of(name))
                for row in (*givers, *takers):
                    self._shared[row].append(work)
            elif givers and takers:
                self._notices.add(Topic.SPLIT_GROUP, group=name, students=self._listed(takers))

    def students(self) -> list[Student]:
        taken = {owner.label for owner in (*self._own.values(), *self._unplaced)}
        students = list(self._unplaced)
        for row, person in self._people.items():
            own, shared = self._own.get(row), self._shared.get(row, [])
            if own:
                self._note_half_a_match(own, person)
            elif not shared and row in self._in_doubt:
                continue
            works = [own, *shared] if own else shared
            students.append(
                Student(
                    label=own.label if own else unique(label_of(person.name), taken),
                    people=(*own.people, person) if own else (person,),
                    files=tuple(file for work in works for file in work.files),
                    row=row,
                    group=next((work.group for work in works if work.group), ""),
                )
            )
        return students

    def _note_half_a_match(self, owner: Student, listed: Person) -> None:
        """Says so if only the number agrees, or only the name."""
        first = owner.people[0]
        if first.platform is not listed.platform:
            return
        if first.platform is Platform.CANVAS and first.name != first.id:
            if key_of(first.name) not in spellings(listed):
                self._notices.add(Topic.PERHAPS_GROUP, name=owner.label, student=listed.name)
        if first.platform is Platform.MOODLE and all(
            person.id != listed.id for person in owner.people
        ):
            self._notices.add(Topic.OTHER_NUMBER, student=owner.label, own=first.id, row=listed.id)

    def _leave(self, owner: Student, topic: Topic, rows: set[int], group: str = "") -> None:
        """Keeps the owner off the roster, and says which rows might have been theirs."""
        self._unplaced.append(owner)
        self._in_doubt |= rows
        people = self._listed(sorted(rows))
        self._notices.add(topic, student=owner.label, people=people, group=group)

    def _listed(self, rows: Sequence[int]) -> str:
        return ", ".join(self._people[row].described for row in rows)
