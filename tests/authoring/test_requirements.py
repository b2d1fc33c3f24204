"""The `requirements.txt` of a handout and of a Gradescope zip."""

import zipfile

import pytest
from harness import write_files

from grader.authoring.shipping import installation

OLD = "tools/oefengrader-0.0.1-py3-none-any.whl"
URL = "git+https://example.org/grader"


def required(text):
    lines = (line.partition(" #")[0].strip() for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def handed_out(grader, course, *options):
    assert grader("handout", "out", *options).status == 0
    return required((course / "out/requirements.txt").read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_edited_file_names_the_new_grader_and_keeps_the_rest(
    grader, adult, monkeypatch, encoding
):
    with monkeypatch.context() as earlier:
        earlier.setattr(installation, "_own_wheel", lambda: (OLD.partition("/")[2], b"old"))
        grader("handout", "out")
    edited = f"# Ours\r\nnumpy\r\n./{OLD}  # the grader\r\n"
    write_files(adult, {"out/requirements.txt": edited.encode(encoding)})

    own, wheel = handed_out(grader, adult)

    assert (own, zipfile.is_zipfile(adult / "out" / wheel)) == ("numpy", True)
    assert not (adult / "out" / OLD).exists()
    assert (adult / "out/requirements.txt").read_text().startswith("# Ours\n")
    assert "requirements.txt" not in grader("handout", "out").out


def test_an_edited_file_keeps_its_url_until_another_is_given(grader, adult):
    handed_out(grader, adult, "--install-from", URL)
    write_files(adult, {"out/requirements.txt": f"numpy\noefengrader @ {URL}\n"})

    assert handed_out(grader, adult) == ["numpy", f"oefengrader @ {URL}#subdirectory=for-students"]
    assert not (adult / "out/tools").exists()
    assert handed_out(grader, adult, "--install-from", f"{URL}2") == [
        "numpy",
        f"oefengrader @ {URL}2#subdirectory=for-students",
    ]


def test_a_file_that_does_not_name_the_grader_is_left_alone(grader, adult):
    write_files(adult, {"out/requirements.txt": "numpy\n"})

    assert "Kept your own out/requirements.txt" in grader("handout", "out").out
    assert handed_out(grader, adult) == ["numpy"]


def test_the_courses_packages_follow_the_course_also_into_an_edited_file(grader, adult):
    write_files(adult, {"requirements.txt": f"./{OLD}\nnumpy==1\npandas\nscipy\n"})
    assert handed_out(grader, adult)[1:] == ["numpy==1", "pandas", "scipy"]
    with (adult / "out/requirements.txt").open("a") as file:
        file.write("SciPy<2\n")
    write_files(adult, {"requirements.txt": "numpy==2\nscipy\n"})

    assert handed_out(grader, adult)[1:] == ["SciPy<2", "numpy==2"]


def test_what_works_only_for_the_instructor_is_left_out_and_said(grader, adult):
    own = """
        oefengrader[cluster] @ file:///home/me/grader
        # For the exam on graphs
        matplotlib>=3 ; python_version > "3"  # exam
        numpy==2 \\
            --hash=sha256:00
        turtles @ git+ssh://git@example.org/turtles
        -r more.txt
        -e .
        ./vendor/dice.whl
        cards @ file:///home/me/cards
        --extra-index-url https://me:secret@example.org/simple
        coins @ git+https://secret@example.org/coins
        git+https://example.org/oefengrader.git@v1
    """
    write_files(adult, {"requirements.txt": own})

    runs = [grader("handout", "out"), grader("gradescope", "bundle.zip")]

    zipped = zipfile.ZipFile(adult / "bundle.zip").read("requirements.txt").decode()
    assert zipped == (adult / "out/requirements.txt").read_text()
    assert "exam " not in zipped and "secret" not in zipped
    assert required(zipped)[1:] == [
        'matplotlib>=3 ; python_version > "3"',
        "numpy==2",
        "turtles @ git+ssh://git@example.org/turtles",
    ]
    for run in runs:
        assert (run.status, run.out.count("Left out requirements.txt:")) == (0, 6)
        assert "requirements.txt:7: " in run.out and "secret" not in run.out
