"""Installs the grader and its peers, each in an environment of its own, and times commands."""

import os
import statistics
import subprocess
import time
import venv
from pathlib import Path

PROJECT = Path(__file__).parents[2]
PEERS = ["pedal==3.0.4", "check50==3.5.0", "pytest", "hypothesis"]


def install(home):
    """The `bin` folders of the peers and of the grader. The grader is installed anew each time."""
    for name, wanted in (("peers", PEERS), ("grader", [f"{PROJECT}[cluster]"])):
        if not (home / name).exists():
            venv.create(home / name, with_pip=True)
        pip = [home / name / "bin" / "pip", "install", "-q"]
        subprocess.run([*pip, *wanted], check=True, capture_output=True)
    return home / "peers" / "bin", home / "grader" / "bin"


def timed(command, cwd, status=0):
    """Seconds for the whole process, and the peak memory in MB of its largest process."""
    began = time.perf_counter()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(command, cwd=cwd, **quiet)
    _, ending, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise SystemExit(f"{command} ended with {process.returncode}, not {status}")
    return seconds, usage.ru_maxrss / 1024


def in_turn(measures, rounds):
    """Medians by name. Taking turns spreads the machine's moods over all; round one is left out."""
    samples = {name: [] for name in measures}
    for _ in range(rounds + 1):
        for name, measure in measures.items():
            samples[name].append(measure())
    return {
        name: [statistics.median(column) for column in zip(*rows[1:], strict=True)]
        for name, rows in samples.items()
    }
