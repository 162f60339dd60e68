"""On every design desk: an edited output is kept, and nothing private leaves the project."""

import base64
import json
import re
import shutil

import pytest

from tests.board import boards
from tests.book.test_pictures import SECRET, photo
from tests.support import Project
from tests.tokens import designs
from tests.toughness.writers import WRITERS
from vellum.desks.tokens.export.formats import FORMATS

BUILD = f"tokens build {designs.TOKENS} --to {','.join(FORMATS)} --out built"
PREVIEW = f"tokens preview {designs.TOKENS} --out built"
CHECKSUM_LINE = re.compile(r".*vellum-checksum:.*\n")


def kept_in(project):
    return [path.read_bytes() for path in project.root.rglob("kept-*")]


def ready_for(line, root):
    writer = next(writer for writer in WRITERS if writer.line == line)
    project = writer.start(root)
    writer.prepare(project)
    return project


@pytest.fixture
def studio(tmp_path):
    project = designs.Studio(tmp_path / "studio")
    project.write_design()
    return project


@pytest.mark.parametrize("line", [BUILD, PREVIEW])
def test_token_drafts_are_kept_only_if_edited(studio, line):
    for path in studio.ok(line)["written"]:
        studio.write(path, studio.read(path).replace("\n", "\r\n"))
    studio.replace(designs.TOKENS, "#b4451f", "#a03c1a")
    written = studio.ok(line)["written"]
    assert kept_in(studio) == []
    for path in written:
        studio.append(path, "/* mine */")
    told = [f["location"]["file"] for f in studio.json(line).findings if "kept" in f["key"]]
    assert len(told) == len(written)
    assert all(studio.read(copy).endswith("/* mine */") for copy in told)
    assert not list(studio.path("built").rglob("*kept*"))


@pytest.mark.parametrize("line", [BUILD, PREVIEW])
def test_a_token_draft_from_before_checksums_is_known_by_its_text(studio, line):
    for path in studio.ok(line)["written"]:
        studio.write(path, CHECKSUM_LINE.sub("", studio.read(path)))
    studio.ok(line)
    assert kept_in(studio) == []


@pytest.mark.parametrize("line", ["tokens handoff", "plan handoff"])
def test_a_handoff_keeps_each_edited_file(tmp_path, line):
    project = ready_for(line, tmp_path / "project")
    written = project.ok(line)["written"]
    assert project.read(written[-1]).startswith('{\n  "private"')
    for path in written:
        project.write(path, project.read(path).replace("\n", "\r\n"))
    assert project.json(line).findings == []
    for path in written:
        project.append(path, "\n")
    edited = [project.path(path).read_bytes() for path in written]
    assert project.json(line).techniques == ["output-kept"]
    assert sorted(kept_in(project)) == sorted(edited)
    assert {path.parent for path in project.root.rglob("kept-*")} == {project.path(".vellum/kept")}


@pytest.mark.parametrize("line", ["tokens handoff", "plan handoff"])
def test_a_handoff_outside_the_project_names_no_reader(tmp_path, line):
    project, outside = ready_for(line, tmp_path / "project"), Project(tmp_path / "outside")
    private = project.path(project.ok(line)["written"][-1])
    shutil.copytree(private.parent, outside.root, dirs_exist_ok=True)
    for _ in range(2):
        project.ok(f"{line} --out", outside.root)
    manifest = json.loads(outside.read("manifest.json"))
    assert not manifest.keys() & {"receipts", "request", "continued", "inputs", "sources"}
    assert {*manifest["outputs"], "manifest.json"} == set(outside.snapshot())
    [record] = project.path("export/records").glob("*/manifest.json")
    assert json.loads(record.read_text())["receipts"]
    assert kept_in(project) == []


@pytest.mark.parametrize("line", ["board canvas", "board add-idea Never --cites flood"])
def test_an_edited_canvas_is_kept(tmp_path, line):
    desk = boards.small_board(tmp_path / "novel")
    desk.ok("board canvas")
    desk.replace(boards.CANVAS, "<title>", "<title>Mine ")
    edited = desk.path(boards.CANVAS).read_bytes()
    assert "output-kept" in desk.json(line).techniques
    assert kept_in(desk) == [edited]
    desk.ok("board check")


@pytest.mark.parametrize(("old", "new"), [("\n", "\r\n"), (CHECKSUM_LINE, "")])
def test_an_unchanged_canvas_is_replaced_without_a_copy(tmp_path, old, new):
    desk = boards.small_board(tmp_path / "novel")
    desk.ok("board canvas")
    desk.write(boards.CANVAS, re.sub(old, new, desk.read(boards.CANVAS)))
    desk.ok("board add-idea Never --cites flood")
    assert kept_in(desk) == []


def test_a_canvas_holds_no_metadata(tmp_path):
    desk = boards.small_board(tmp_path / "novel")
    secret, inner = SECRET.decode(), base64.b64encode(photo("PNG")).decode()
    drawing = (
        f'<!-- {secret} -->\n<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" '
        f'e:docname="{secret}">\n<metadata>{secret}</metadata><!-- {secret} --><text>Quay</text>'
        f'<image href="data:image/png;base64,{inner[:60]}\n{inner[60:]}"/></svg>'
    )
    desk.put({"output/a.jpg": photo("JPEG"), "output/b.svg": drawing})
    desk.add(boards.BIBLE, "\n![a](a.jpg) ![b](b.svg)\n")
    desk.ok("board canvas")
    embedded = re.compile(rb"data:image/[\w+]+;base64,([\w+/=]+)")
    jpeg, svg = map(base64.b64decode, embedded.findall(desk.path(boards.CANVAS).read_bytes()))
    [png] = map(base64.b64decode, embedded.findall(svg))
    assert SECRET not in jpeg + svg + png
    assert b"<text>Quay</text>" in svg
    desk.put({"output/b.svg": drawing.replace("\n", "\r\n")})
    assert "board.canvas-stale" not in desk.json("board check").techniques
