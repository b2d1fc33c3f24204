"""Runs turtle programs in real workers."""

from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.script.requests import Job, Request, Start
from grader.script.steps import Edit, Run


def runs_of(programs):
    """What each shows when it is run."""
    job = Job({"task.py": ""}, "task.py", "", (), 20, 1 << 30, 1 << 20)
    with Workers([]) as workers, Runner(workers, job) as runner:
        scripts = ([Edit("task.py", program, False), Run("")] for program in programs)
        return [runner.observe(script, Request(Start.NOTHING))[-1] for script in scripts]
