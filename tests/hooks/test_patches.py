"""What a patch would leave. tests/clients/test_codex.py compares this with the real program."""

import pytest

from tests.clients.drivers.codex import adding, patch_of, replacing
from vellum.agents.hosts.codex.patches.foresight import changes_of
from vellum.core.checks.errors import VellumError


@pytest.fixture
def result(tmp_path):
    def foresee(patch, old=b"one\ntwo\n"):
        (tmp_path / "a").write_bytes(old)
        changes = changes_of(patch, str(tmp_path))
        return {path[len(str(tmp_path)) + 1 :]: each(None) for path, each in changes.items()}

    return foresee


@pytest.mark.parametrize(
    ("old", "lines", "new"),
    [
        ("a\nb\nc\n", [" a", "-b", "+B"], "a\nB\nc\n"),
        ("a\nb", ["-a", "+A"], "A\nb\n"),
        ("a\r\nb\nc\r\n", [" b", "+x"], "a\r\nb\nx\r\nc\r\n"),
        ("a\r\nb", ["-a"], "b\r\n"),
        ("x\na\nx\n", ["@@ a", "-x", "+y"], "x\na\ny\n"),
        ("x\nx\n", ["@@", "-x", "+1", "@@", "-x", "+2"], "1\n2\n"),
        ("x\nx\n", ["-x", "+y", "*** End of File", ""], "x\ny\n"),
        ("a\nb\n", ["@@ a", "+end"], "a\nb\nend\n"),
        ("a\n\nb\n", [" a", "", "-b"], "a\n\n"),
        ("a\n", ["-a", "+b", ""], "b\n"),
        ("a\n", [" a", "-", "+b"], "a\nb\n"),
        ("a\n", [" a", "", "+b"], "a\n\nb\n"),
        ("a\n", ["-", "+b"], "b\na\n"),
        (" a\na \na\n", ["-a"], " a\na \n"),
        (" a\na \n", ["-a"], " a\n"),
        ('“a”\n "a"\n', ['-"a"'], "“a”\n"),
        ("It’s—so\u00a0far\n", [" It's-so far", "+b"], "It’s—so\u00a0far\nb\n"),
        ("*** Add File: b\n", [" *** Add File: b", "+c"], "*** Add File: b\nc\n"),
    ],
)
def test_an_update(result, old, lines, new):
    assert result(patch_of("*** Update File: a", *lines), old.encode()) == {"a": new.encode()}


def test_each_section_sees_the_work_of_those_before_it(result):
    patch = patch_of(
        *("*** Add File: b", "+new", "*** Update File: x/../b", "-new", "+newer"),
        *("*** Update File: a", "*** Move to: c", "-two", "*** Delete File: d"),
    )
    assert result(patch) == {"b": b"newer\n", "a": None, "c": b"one\n", "d": None}


@pytest.mark.parametrize("form", ["\n {}\n", "<<'EOF'\n{}EOF\n"])
def test_what_codex_forgives_around_a_patch(result, form):
    assert result(form.format(adding("b", "x")).replace("\n", "\r\n")) == {"b": b"x\n"}


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        (replacing("a", "three", "3"), "lacks this line: three"),
        (patch_of("*** Update File: a", "@@ three", "-two"), "lacks this line: three"),
        (patch_of("*** Update File: a", "-one", "*** End of File"), "lacks this line: one"),
        (patch_of("*** Update File: a", "-two", "*** End of File", "+x"), "follows the end"),
        (patch_of("*** Update File: a", "-two", "*** Move to: b"), "has no sign"),
        (patch_of("*** Update File: a", "one"), "has no sign"),
        (patch_of("*** Add File: b", "-one"), "belongs to no file"),
        (patch_of("*** Delete File: a", "+one"), "belongs to no file"),
        (replacing("b", "one", "1"), "no file b"),
        ("*** Begin Patch\n*** Delete File: a\n", "its last line"),
    ],
)
def test_a_patch_that_cannot_be_foreseen_says_why(result, patch, cause):
    with pytest.raises(VellumError, match=cause):
        result(patch)


def test_a_file_that_is_not_utf_8_cannot_be_foreseen(result):
    with pytest.raises(VellumError, match="not UTF-8"):
        result(replacing("a", "one", "1"), b"one\n\xe9\n")
