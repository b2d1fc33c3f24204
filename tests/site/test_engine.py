"""The engine behind the page, in real browsers."""

import json

import browsers
import pytest
from harness import PROJECT, SUBMISSIONS, check

from grader.feedback.result import to_json

BONUS, STRAIGHT, PROGRAM = "07_de_bonus", "02_kleine_straat", "04_ogen_tellen"
RIGHT = (PROJECT / "solutions" / BONUS / "de_bonus.py").read_text("utf-8")


def with_bonus(*lines):
    """The reference, with a `bonus` of these lines from line 2 on."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"def bonus(boven):\n{body}\n\n" + RIGHT[RIGHT.index("def nog_nodig") :]


def causes(result):
    shown = (own for own in result["checks"] if own["diagnosis"] and not own["explained_by"])
    return [(own["diagnosis"], own["line"]) for own in shown]


def said(ending):
    return " ".join(block.get("text") or " ".join(block["lines"]) for block in ending["blocks"])


@pytest.fixture(scope="module")
def engines(launched, site):
    opened = {}

    def get(name):
        if name not in opened:
            page = launched(name).new_context(service_workers="block").new_page()
            opened[name] = browsers.Engine(page, site.root, site.url)
        return opened[name]

    return get


@pytest.fixture(params=browsers.PROGRAMS)
def each(engines, request):
    return engines(request.param)


@pytest.fixture
def engine(engines):
    return engines("chromium")


@pytest.mark.parametrize(
    "exercise, path",
    [
        (STRAIGHT, PROJECT / "solutions" / STRAIGHT / "kleine_straat.py"),
        (STRAIGHT, PROJECT / "solutions" / STRAIGHT / "wrong/counts_across_gaps.py"),
        ("01_dobbelworp", SUBMISSIONS / "1/randrange.py"),
    ],
    ids=["right", "wrong", "class"],
)
def test_a_result_equals_that_of_check(each, exercise, path):
    source = path.read_text("utf-8")
    native = json.loads(json.dumps(to_json(check(source, exercise, language="nl"))))

    assert each.call("check", exercise, source, language="nl") == native


def test_no_message_names_a_command(engine):
    stub, other = (PROJECT / "oefeningen" / BONUS / "de_bonus.py").read_text("utf-8"), RIGHT
    blank, misplaced = engine.call("check", BONUS, stub), engine.call("check", STRAIGHT, other)

    assert causes(blank) == [("not-started", None)]
    assert f"the answer to {BONUS}" in misplaced["checks"][0]["summary"]
    assert "grader " not in json.dumps([blank, misplaced])


def test_a_module_of_the_pupils_own_is_found_and_blamed(engine):
    files = {
        "de_bonus.py": with_bonus("import hulp", "return hulp.f()"),
        "hulp.py": "def f():\n    return 1 / 0\n",
    }
    first = engine.call("check", BONUS, files)["checks"][0]

    assert (first["diagnosis"], first["file"], first["line"]) == ("exception", "hulp.py", 2)


def test_a_loop_is_stopped_and_named(each):
    assert causes(each.call("check", BONUS, with_bonus("while True:", "    pass"))) == [
        ("timeout", 2)
    ]


def test_endless_recursion_through_a_property_is_a_recursion_error(each):
    lines = (
        "class Die:",
        "    @property",
        "    def eyes(self):",
        "        return 1",
        "    @eyes.setter",
    )
    source = with_bonus(
        *lines, "    def eyes(self, eyes):", "        self.eyes = eyes", "Die().eyes = 1"
    )

    assert causes(each.call("check", BONUS, source)) == [("exception", 8)]


def test_a_loop_inside_c_is_stopped_and_the_page_goes_on(engine):
    engine.page.evaluate("window.beats = 0; setInterval(() => beats++, 100)")
    source = f"{RIGHT}\ndef eindscore(boven, onder):\n    return sum(range(10**15))\n"
    result = engine.call("check", BONUS, source)

    assert [diagnosis for diagnosis, _ in causes(result)] == ["timeout"]
    assert {own["target"] for own in result["checks"] if own["score"]} == {"bonus", "nog_nodig"}
    assert engine.page.evaluate("beats") > 10


def test_a_program_reaches_nothing_and_spoils_nothing(each):
    source = """
import builtins, json, os, sys
for name in ("js", "pyodide", "pyodide_js"):
    try:
        __import__(name)
    except ImportError:
        print("no", name)
print(os.environ.get("MARK"), os.path.exists("mark"), hasattr(json, "mark"))
os.environ["MARK"] = json.mark = "1"
open("mark", "w").close()
"""
    first, second = (each.run(PROGRAM, source)["shown"] for _ in range(2))
    each.run(PROGRAM, "import builtins, json, os\njson.loads = builtins.len = None\nos.close(3)")

    assert first == second == "no js\nno pyodide\nno pyodide_js\nNone False False\n"
    assert each.call("check", BONUS, RIGHT)["status"] == "passed"


def test_even_javascript_in_the_sandbox_has_no_network_and_no_storage(each, site):
    """Python has no way to JavaScript. This is the second wall."""
    script = """(url) => new Promise((done) => {
        const inside = async (url) => {
            const tries = {
                fetch: () => fetch(url, { mode: "no-cors" }),
                import: () => import(url),
                importScripts: () => importScripts(url),
                eval: () => eval("1"),
                caches: () => caches.keys(),
                indexedDB: () => indexedDB.open("x"),
                sum: () => 1 + 1,
            };
            const allowed = [];
            for (const [name, attempt] of Object.entries(tries)) {
                try { await attempt(); allowed.push(name); } catch {}
            }
            return allowed;
        };
        const code = `onmessage = async ({ ports }) => ports[0].postMessage(await (${inside})("${url}"))`;
        const frame = document.querySelector("iframe").cloneNode(), { port1, port2 } = new MessageChannel();
        frame.onload = () => frame.contentWindow.postMessage(code, "*", [port2]);
        port1.onmessage = ({ data }) => (frame.remove(), done(data));
        document.body.append(frame);
    })"""

    assert each.page.evaluate(script, f"{site.url}service.js?leak") == ["sum"]
    assert not any("leak" in path for path, _ in site.server.sent)


def test_a_run_asks_in_place_and_keeps_its_clock_and_chance(each):
    source = """
import random, secrets, time
random.seed()
secret = random.random(), secrets.token_hex(), time.time(), time.perf_counter()
print(secret)
name = input("Name? ")
print(secret)
print("é", name, input())
"""
    ending = each.run(PROGRAM, source, ["Zoë", "2"])
    before, asked, after, *rest = ending["shown"].splitlines()

    assert (ending["status"], asked, rest) == ("finished", "Name? Zoë", ["2", "é Zoë 2"])
    assert before == after != each.run(PROGRAM, source, ["", ""])["shown"].splitlines()[0]


def test_output_comes_while_it_runs_and_stop_names_the_line(each):
    source = "import time\nprint('first')\ntime.sleep(600)\nprint('never')\n"
    each.page.evaluate(
        "(given) => void (window.ended = engine.run(work(...given), terminal([])))",
        [PROGRAM, source],
    )
    each.until("shown === 'first\\n'")
    ending = each.page.evaluate(
        "new Promise((go) => setTimeout(go, 500)).then(() => (engine.stop(), ended))"
    )

    assert (ending["status"], ending["place"]) == ("stopped", {"file": "ogen_tellen.py", "line": 3})
    assert each.run(PROGRAM, "print(1)")["shown"] == "1\n"


def test_a_check_does_not_disturb_a_run_that_waits(engine):
    script = """async ([run, check]) => {
        let shown = "", status;
        const ask = async () => (status = (await engine.check(work(...check))).status, "20");
        await engine.run(work(...run), { write: (text) => shown += text, ask });
        return [status, shown];
    }"""
    run = [PROGRAM, "print('a')\nprint(int(input()) + 1)"]

    assert engine.page.evaluate(script, [run, [BONUS, RIGHT]]) == ["passed", "a\n21\n"]


def test_a_flood_is_cut_off(engine):
    ending = engine.run(PROGRAM, "while True:\n    print('x' * 999)\n")

    assert (ending["place"]["line"], "prints far too much" in said(ending)) == (2, True)
    assert len(ending["shown"]) < 300_000


@pytest.mark.parametrize(
    "source, line, words",
    [
        ("x = 1\nprint(1 / 0)", 2, "ZeroDivisionError: division by zero"),
        ("x = 1\nif x\n    pass", 2, "a colon is missing"),
        ("i = 0\nwhile i < 5:\n    pass", 2, "A loop probably never stops"),
        ("open('/app/grader/__init__.py')", 1, "outside the exercise's folder"),
    ],
)
def test_a_run_that_fails_says_where_and_why(engine, source, line, words):
    ending = engine.run(PROGRAM, source)

    assert (ending["status"], ending["place"]["line"], words in said(ending)) == (
        "failed",
        line,
        True,
    )


def test_what_a_browser_lacks_is_not_the_pupils_fault(engine):
    source = with_bonus("import threading", "threading.Thread().start()")

    assert engine.call("check", BONUS, source)["status"] == "error"
    assert "needs threads" in said(engine.run(BONUS, source, source="bonus(1)"))


def test_the_prompt_has_the_functions_and_the_earlier_lines(engine):
    source = f"{RIGHT}\nprint(bonus(int(input())))\n"
    lines = [
        "points = int(input('How many? '))",
        "while True: print(9999 * 'x')",
        "nope",
        "bonus(points)",
    ]
    first, endless, unknown, last = (engine.run(BONUS, source, ["70"], line) for line in lines)

    assert (first["shown"], first["value"]) == ("How many? 70\n", None)
    assert (endless["status"], "NameError" in said(unknown)) == ("failed", True)
    assert (last["shown"], last["value"]) == ("", "35")
    assert "NameError" in said(engine.run(BONUS, RIGHT, source="points"))


def test_a_library_comes_when_it_is_imported_and_nothing_shows_twice(engine):
    source = "input()\nprint('a')\nimport zoneinfo\nprint(zoneinfo.ZoneInfo('Europe/Brussels'))"

    assert engine.run(PROGRAM, source, ["1"])["shown"] == "1\na\nEurope/Brussels\n"


def test_problems_are_marked_without_running(engine):
    (error,) = engine.call("problems", PROGRAM, "x = '🎲' +\n")
    (slip,) = engine.call("problems", PROGRAM, "x = 1\nx == 2\nwhile True:\n    input()\n")

    assert (error["severity"], error["line"], error["column"]) == ("error", 1, 10)
    assert (slip["severity"], slip["line"]) == ("warning", 2)
    assert engine.call("problems", BONUS, RIGHT) == []


def test_the_steps_of_a_run_have_each_call_with_its_variables(engine):
    source = "def twice(n):\n    print(n)\n    return 2 * n\n\nx = twice(int(input())) + twice(1)\nprint(x)\n"
    engine.run(PROGRAM, source, ["4"])
    trace = engine.page.evaluate("engine.traceRun()")
    steps = [
        (step["event"], step["line"], [dict(frame["variables"]) for frame in step["stack"]])
        for step in trace["steps"]
    ]

    def call(n):
        return [
            (event, line, [{}, {"n": n}])
            for event, line in (("call", 1), ("line", 2), ("line", 3), ("return", 3))
        ]

    assert steps == [
        ("line", 1, [{}]),
        ("line", 5, [{}]),
        *call("4"),
        *call("1"),
        ("line", 6, [{"x": "10"}]),
        ("end", 6, [{"x": "10"}]),
    ]
    assert trace["output"] == "4\n4\n1\n10\n"
    assert trace["output"][: trace["steps"][2]["printed"]] == "4\n"


def test_the_failing_case_is_followed_and_explained(engine):
    source = with_bonus("if boven > 63:", "    return 35", "return 0")
    explanation = engine.call("explain", BONUS, source)
    trace = engine.call("traceCheck", BONUS, source, explanation["check"])

    assert explanation["place"] == {"file": "de_bonus.py", "line": 2}
    assert (trace["case"], [step["line"] for step in trace["steps"]]) == ("bonus(63)", [1, 2, 4, 4])
    assert trace["steps"][-1]["value"] == "0"
