"""A script with its answers. It is kept as frames, so that a right reply needs no parsing."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from grader.script import wire
from grader.script.expectations import Comparison, Expectation, Standard
from grader.script.observations import Observation
from grader.script.steps import Step


class Case(NamedTuple):
    script: bytes
    answers: bytes
    how: Standard | tuple[Comparison, ...] = Standard()
    """A recorded check's standard, or for each step what a test file spells out."""
    given: bytes = b""
    """The values that a property was given: the property itself decides where a reply differs."""
    seed: int | None = None
    """For a drawn case: of the short run of Hypothesis in which it comes up."""
    others: bytes = b""
    """A list of replies that are as right as `answers`."""
    sample: bytes = b""
    """For a case that is left to chance: the reference's replies, each after how often it came."""

    @classmethod
    def recorded(
        cls, steps: Sequence[Step], shown: Sequence[Observation], standard: Standard
    ) -> "Case":
        return cls(wire.write_script(steps), wire.write_reply(shown), standard)

    @classmethod
    def spelled_out(cls, expectations: Sequence[Expectation]) -> "Case":
        steps, comparisons, shown = zip(*expectations, strict=True)
        return cls(wire.write_script(steps), wire.write_reply(shown), comparisons)

    def with_others(self, replies: Sequence[bytes]) -> "Case":
        finished = (reply for reply in dict.fromkeys(replies) if not reply.startswith(wire.LAST))
        return self._replace(others=b"[%s]" % b",".join(finished))

    @property
    def other_replies(self) -> list[bytes]:
        return list(map(wire.dumps, json.loads(self.others))) if self.others else []

    @property
    def sampled(self) -> list[tuple[int, tuple[Observation, ...]]]:
        pairs = json.loads(self.sample)
        return [(runs, wire.read_reply(wire.dumps(reply))) for runs, reply in pairs]

    @property
    def steps(self) -> list[Step]:
        return wire.read_script(self.script)

    @property
    def shown(self) -> tuple[Observation, ...]:
        return wire.read_reply(self.answers)

    @property
    def standard(self) -> Standard | None:
        return self.how if isinstance(self.how, Standard) else None

    @property
    def expectations(self) -> list[Expectation]:
        if isinstance(self.how, Standard):
            return list(map(self.how.expectation, self.steps, self.shown))
        return list(map(Expectation, self.steps, self.how, self.shown))

    @property
    def asks_oracle(self) -> bool:
        return not isinstance(self.how, Standard) and any(how.oracles for how in self.how)
