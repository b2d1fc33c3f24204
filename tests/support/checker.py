"""For tests that check many files in one course: its suites and its workers are set up once."""

from contextlib import contextmanager
from functools import cache

from grader import pipeline
from grader.course import locate
from grader.execution.workers import Workers


@contextmanager
def checker_for(root):
    """Gives a function from a student's text or bytes to its result."""
    course = locate.find_course(root)

    @cache
    def prepared(number):
        exercise = locate.find_exercise(course, str(number))
        return exercise, pipeline.suite_for(exercise, workers)

    def check(source, number=1, language="en", seconds=None):
        exercise, suite = prepared(number)
        if seconds:
            suite = suite._replace(limits=suite.limits._replace(seconds=seconds))
        files = {suite.filename: source if isinstance(source, bytes) else source.encode()}
        name = exercise.stub.name
        return pipeline.grade(suite, files, workers, language, shown_as=name, exercise=exercise)

    with Workers([course.root]) as workers:
        yield check
