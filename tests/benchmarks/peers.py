"""Installs the grader and its peers, each in an environment of its own, and times commands."""

import os
import statistics
import subprocess
import time
import venv
from pathlib import Path

PROJECT = Path(__file__).parents[2]
PEERS = ["pedal==3.0.4", "check50==3.5.0", "pytest", "hypothesis"]


def environment(folder, wanted):
    """The `bin` folder of an environment. What is wanted by its path is installed anew."""
    if not folder.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "-q", *wanted], check=True, capture_output=True)
    return folder / "bin"


def install(home):
    """The `bin` folders of the peers and of the grader."""
    return environment(home / "peers", PEERS), environment(home / "grader", [f"{PROJECT}[cluster]"])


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
