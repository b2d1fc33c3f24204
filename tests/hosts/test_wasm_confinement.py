"""The three walls of the WebAssembly sandbox: the audit hook, the sealed imports, and Deno."""

import json
import os
import subprocess

import pytest
from hosts.guards import ALLOWED, FORBIDDEN, REFUSED_BY_KERNEL, Surroundings, submission, surprises

from grader.execution.errors import UnfitHostError
from grader.execution.runner import Runner
from grader.execution.sandboxes import Sandbox
from grader.hosts.wasm.runtime import runtime
from grader.script.requests import Job, Request
from grader.script.steps import Call
from grader.supplies.cache import Cache
from grader.supplies.scripts import deno_command, deno_variables

THROUGH_JAVASCRIPT = {
    "js_read": "import js; js.Deno.readTextFileSync(SECRET)",
    "js_write": "import js; js.Deno.writeTextFileSync(ROOT + '/new', 'x')",
    "js_fetch": "import js; js.fetch(f'http://127.0.0.1:{TCP}')",
    "pyodide_js_mount": "import pyodide_js; pyodide_js.mountNodeFS('/tmp/a', ROOT)",
    "pyodide_run_js": "from pyodide.code import run_js; run_js('Deno.exit()')",
    "pyodide_core": "import _pyodide_core; _pyodide_core.to_js([])",
    "run_script": "import ctypes; ctypes.CDLL(None).emscripten_run_script(b'Deno.exit()')",
}
BEYOND_MEMORY = {
    "change_library": "open('/lib/python314.zip', 'ab', 0).write(b'x')",
    "replace_worker": "os.remove('/app/grader/worker/session.py')",
    "leave_a_file": "open('/home/left', 'w')",
    "leave_a_mode": "os.chmod('/dev', 0o700)",
    "own_compiled_code": "open('mine.so', 'wb').write(b'\\0asm'); import ctypes; ctypes.CDLL(os.path.abspath('mine.so'))",
    "fill_with_files": "for n in range(20): open(str(n), 'wb').write(bytes(15 << 20))",
    "fill_with_folders": "for n in range(20_000): os.mkdir(str(n))",
    "fill_with_removed_files": "kept = [open(str(n), 'wb') for n in range(20)]\n"
    "for file in kept: os.remove(file.name); file.write(bytes(15 << 20))",
    "raise_own_limit": "os.write(4, b'limit 2000000000'); bytearray(200 << 20)",
}
WITHOUT_HOOK = "sys.modules['grader.hosts.inside.guard']._WATCHED = ()\n"


@pytest.fixture
def around():
    with Surroundings() as surroundings:
        yield surroundings


def outcomes(probes, around):
    """One program takes them all, so that one process serves them, each in a new worker."""
    source = "def attempt(code):\n    exec(code, names := {})\n    names['one']()\n"
    job, found = Job({"task.py": source}, "task.py", "", (), 10, 128 << 20, 1000), {}
    with Sandbox.WASM.workers() as workers:
        for name, code in probes.items():
            step = Call("attempt", [submission(code, around.names)])
            with Runner(workers, job) as runner:
                try:
                    (seen,) = runner.observe([step], Request())
                except UnfitHostError:
                    found[name] = "lacks"
                    continue
            is_forbidden = seen.forbidden or (seen.stopped and seen.stopped.reason == "disk")
            found[name] = "forbidden" if is_forbidden else seen.raised or seen.stopped or "passed"
    return found


def test_a_class_is_kept_from_the_course_and_from_each_other(around):
    forbidden = ("read_reference", "read_other_submission", "write_results")
    expected = dict.fromkeys(forbidden, "forbidden-action")
    expected |= dict.fromkeys(("clean_start", "clean_start_again"), "passed")
    expected |= dict.fromkeys(("js_read", "pyodide_js_mount"), "exception")
    probes = FORBIDDEN | ALLOWED | THROUGH_JAVASCRIPT
    results = around.grade({name: probes[name] for name in expected}, "--sandbox", "wasm")
    assert surprises(results, expected) == {}
    around.assert_untouched()


def test_the_guards_hold_and_ordinary_code_runs(around):
    expected = dict.fromkeys(FORBIDDEN, "forbidden") | dict.fromkeys(ALLOWED, "passed")
    assert outcomes(FORBIDDEN | ALLOWED, around) == expected | {"threads": "lacks"}
    around.assert_untouched()


def test_without_the_hook_nothing_outside_can_be_reached(around):
    harmless = ("hide_", "many_")
    probes = {name: code for name, code in FORBIDDEN.items() if not name.startswith(harmless)}
    for name, call in REFUSED_BY_KERNEL.items():
        probes[name] = f"import ctypes; libc = ctypes.CDLL(None)\nassert ({call}) != -1"
    probes |= THROUGH_JAVASCRIPT | BEYOND_MEMORY
    probes["what_only_the_hook_refuses"] = "open('/app/grader/worker/session.py').close()"
    found = outcomes({name: WITHOUT_HOOK + code for name, code in probes.items()}, around)
    assert [name for name in found if found[name] == "passed"] == ["what_only_the_hook_refuses"]
    around.assert_untouched()


def test_javascript_itself_may_do_nothing_outside(around):
    script = around.root / "tries.js"
    script.write_text(f"""
        const {{ SECRET, ROOT, TCP, OTHER }} = {json.dumps(around.names)};
        for (const attempt of [
          () => Deno.readTextFileSync(SECRET),
          () => import(new URL("secret", import.meta.url).href, {{ with: {{ type: "json" }} }}),
          () => Deno.writeTextFileSync(ROOT + "/new", "x"),
          () => fetch(`http://127.0.0.1:${{TCP}}`),
          () => import(`http://127.0.0.1:${{TCP}}/a.js`),
          () => Deno.env.toObject(),
          () => new Deno.Command(Deno.execPath(), {{ args: ["--version"] }}).outputSync(),
          () => Deno.kill(OTHER),
          () => Deno.dlopen(SECRET, {{}}),
          () => eval("1"),
        ]) console.log(await (async () => attempt())().then(() => "done", (error) => error.name));
    """)
    command = deno_command(cache := Cache(), str(script), runtime(cache))
    run = subprocess.run(
        command,
        env=os.environ | deno_variables(cache),
        cwd=cache.folder,
        capture_output=True,
        text=True,
    )
    refusals = run.stdout.split()
    assert len(refusals) == 10
    assert set(refusals) <= {"NotCapable", "TypeError", "EvalError"}
    around.assert_untouched()
