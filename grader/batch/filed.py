"""A file with what the download's layout says about it."""

from dataclasses import dataclass

from grader.batch.entries import Entry


@dataclass(frozen=True, slots=True)
class Owner:
    name: str
    platform: str = ""
    id: str = ""
    """What `platform` calls this student."""
    logins: tuple[str, ...] = ()
    """User names and e-mail addresses, which other platforms may know too."""


@dataclass(frozen=True, slots=True)
class Filed:
    entry: Entry
    owner: Owner | None
    parts: tuple[str, ...]
    """Its path as the student gave it."""
    attempt: tuple[int, ...] = ()
    """Later attempts sort last."""
    upload: int = 0
    """Of two files with one name, the higher came later."""
    titles: tuple[str, ...] = ()
    """What the layout calls its exercise."""
    named_by_student: bool = True
    """False where the file is named after its student, or by the platform."""

    @property
    def name(self) -> str:
        return self.parts[-1]
