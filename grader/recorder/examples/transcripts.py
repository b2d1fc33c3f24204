"""Makes a case of a transcript. The reference shows which parts of it were typed."""

import shlex
from itertools import zip_longest

from grader.course.errors import CourseError
from grader.course.model import MAIN, Form
from grader.course.native.statement import Transcript
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.observations import Observation
from grader.script.steps import Seed, Step, run_with
from grader.script.texts import trimmed


def transcript_case(transcript: Transcript, path: str, reference: Reference) -> Case:
    """A first line such as `$ python sum.py 3 4` gives the program's arguments."""
    lines, first = transcript.text.split("\n"), transcript.line
    arguments: list[str] = []
    if lines[0].startswith("$ "):
        arguments, first = _arguments(lines.pop(0), path, first), first + 1
    opening: list[Step] = [] if transcript.seed is None else [Seed(transcript.seed)]
    typed: list[str] = []
    while True:  # Each run gets one question further, whose answer the transcript has.
        steps = [*opening, run_with(typed)._replace(arguments=arguments)]
        script = wire.write_script(steps)
        reply = reference.runner.run_one(script, reference.request(MAIN, Form.EXAMPLES))
        observed = wire.read_reply(reply)
        seen = observed[-1]
        if not (seen.raised or seen.stopped) and trimmed(seen.screen) == trimmed("\n".join(lines)):
            reference.refuse_ending(steps, observed)
            return Case(script, reply)
        if not seen.ran_out_of_input:
            reference.refuse_ending(steps, observed)
            if seen.raised:
                raise reference.raised(steps, seen)
        *shown, prompt = _until_input_ran_out(seen).split("\n")
        at = len(shown)
        differs = _first_difference(lines[:at], shown)
        asking = at < len(lines) and (lines[at] + " ").startswith(prompt)
        if differs is None and seen.ran_out_of_input and asking:
            typed.append(trimmed(lines[at][len(prompt) :]))
            continue
        if differs is None:
            differs = _first_difference(lines, [*shown, prompt]) or at
        given = [*shown, prompt][differs] if differs <= at else ""
        problem = f"here the reference shows {repr(given) if given else 'nothing'}"
        if seen.ran_out_of_input and differs == at:
            problem += " and asks for input"
        raise CourseError(path, first + differs, problem + _advice(transcript, seen))


def _advice(transcript: Transcript, seen: Observation) -> str:
    if seen.draws and transcript.seed is None:
        return "; it draws random numbers, so open the block with ```console seed=1"
    if seen.err and not seen.ran_out_of_input:
        return "; what goes to stderr is not checked, and no part of a transcript"
    return ""


def _arguments(command: str, path: str, line: int) -> list[str]:
    try:
        words = shlex.split(command[2:])
    except ValueError:
        words = []
    files = [at for at, word in enumerate(words) if word.endswith(".py")]
    if not files:
        problem = "a `$ ` line must run the program's file; or mark this block `console unchecked`"
        raise CourseError(path, line, problem)
    return words[files[0] + 1 :]


def _until_input_ran_out(seen: Observation) -> str:
    for end, asked in enumerate(seen.asked, 1):
        if asked.typed is None:
            return Observation(asked=seen.asked[:end]).screen
    return seen.screen


def _first_difference(written: list[str], shown: list[str]) -> int | None:
    pairs = enumerate(zip_longest(written, shown, fillvalue=""))
    return next((at for at, (one, other) in pairs if trimmed(one) != trimmed(other)), None)
