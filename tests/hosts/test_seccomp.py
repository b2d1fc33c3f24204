"""Runs the filter as the kernel would, also for the machine that this is not."""

import struct
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="seccomp is Linux's")
ALLOW, SUCCEED, REFUSE = 0x7FFF0000, 0x50000, 0x50001


def outcome(program, number, architecture):
    words, at, held = {0: number, 4: architecture}, 0, 0
    while True:
        code, if_true, if_false, value = struct.unpack_from("HBBI", program, 8 * at)
        at += 1
        if code == 0x06:
            return value
        if code in (0x20, 0x54):
            held = words.get(value, 0) if code == 0x20 else held & value
        else:
            at += if_true if {0x15: held == value, 0x35: held >= value}[code] else if_false


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_exactly_the_listed_calls_get_through(machine):
    from grader.hosts.native import seccomp, syscalls

    column, architecture = seccomp.MACHINES[machine]
    program = seccomp.assemble(machine)
    wanted = {pair[column]: ALLOW for pair in syscalls.ALLOWED.values()}
    wanted |= {pair[column]: SUCCEED for pair in syscalls.IGNORED.values()}
    checked = {pair[column] for pair in syscalls.CHECKED.values()}
    for number in {*range(600), 0x40000000, 0xFFFFFFFF} - checked:
        assert outcome(program, number, architecture) == wanted.get(number, REFUSE), number
    assert outcome(program, 0, architecture + 1) == REFUSE
    assert outcome(program, syscalls.CHECKED["clone"][column], architecture) == REFUSE
