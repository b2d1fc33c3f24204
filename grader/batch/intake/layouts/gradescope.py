"""Gradescope's export: a folder for each submission, and a file that says whose each is."""

from dataclasses import replace
from typing import Any

from grader.batch.errors import StopError
from grader.batch.intake.files import File, Person, Platform, Reason, RefusedError
from grader.batch.tables import times

_METADATA, _OWN_METADATA = "submission_metadata.yml", "metadata.yml"
_MAX_BYTES = 64 << 20


def by_metadata(files: list[File], at: int) -> list[File] | None:
    """A group's file is there once for each member. None if this is no such export."""
    metadata = next((file for file in files if file.location[at:] == (_METADATA,)), None)
    if not metadata:
        return None
    submissions = _read(metadata)
    owned = [metadata.refused(Reason.CLUTTER)]
    for file in (one for one in files if one is not metadata):
        folder, *parts = file.location[at:]
        details = submissions.get(folder)
        if not (parts and isinstance(details, dict) and (people := _people(details))):
            owned.append(file)
            continue
        moments = times.readings(str(details.get(":created_at", "")))
        known = replace(
            file.refused(Reason.CLUTTER) if parts == [_OWN_METADATA] else file,
            parts=tuple(parts),
            time=moments[0] if len(moments) == 1 else None,
            reply_prefix=f"{folder}/",
        )
        owned += [replace(known, owner=person) for person in people]
    return owned


def _read(metadata: File) -> dict[str, Any]:
    import yaml

    if metadata.size > _MAX_BYTES:
        raise StopError("table-too-large", path=metadata.path, most=_MAX_BYTES >> 20)
    try:
        # With this loader every value stays text, and Ruby's tags do no harm.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        submissions = yaml.load(metadata.read(_MAX_BYTES), loader)
    except (RefusedError, yaml.YAMLError, RecursionError) as error:
        raise StopError("damaged-download", path=metadata.path) from error
    if not isinstance(submissions, dict):
        raise StopError("damaged-download", path=metadata.path)
    return submissions


def _people(details: dict[str, Any]) -> list[Person]:
    people = []
    for one in details.get(":submitters") or ():
        fields = one if isinstance(one, dict) else {}
        name, number, email = (str(fields.get(key, "")) for key in (":name", ":sid", ":email"))
        logins = tuple(filter(None, (number, email)))
        if name or logins:
            people.append(Person(name or logins[0], Platform.GRADESCOPE, number or email, logins))
    group = " & ".join(person.name for person in people) if len(people) > 1 else ""
    return [replace(person, group=group) for person in people]
