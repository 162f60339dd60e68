"""Pictures and file names: what must be there for an export, and what must not go out with it."""

import base64
import io
import random
import re
import zipfile

import pytest
from PIL import Image, ImageChops, ImageCms, ImageSequence, ImageStat, PngImagePlugin

from tests.book.formats import picture
from tests.support import chapter
from vellum.core.formats.pictures import without_metadata

SECRET = b"Hidden Lane"
ORIENTATION, ARTIST = 0x0112, 0x013B
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def scene():
    ramp = Image.linear_gradient("L").resize((64, 32))
    return Image.merge("RGB", (ramp, ramp.rotate(180), Image.radial_gradient("L").resize((64, 32))))


def photo(kind, orientation=1, **more):
    """With the secret in every place that the format has for one, and after its end."""
    exif = Image.Exif()
    exif[ORIENTATION], exif[ARTIST] = orientation, SECRET.decode()
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", SECRET.decode())
    options = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    return saved(scene(), kind, icc_profile=PROFILE, **options, **more) + SECRET


def opened(data):
    return Image.open(io.BytesIO(data))


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).mean)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize(("kind", "loss"), [("JPEG", 1), ("PNG", 0), ("GIF", 0), ("WEBP", 2)])
def test_a_picture_loses_its_metadata_and_keeps_its_look(kind, loss):
    original = photo(kind)
    cleaned = without_metadata(original, "photo")
    assert SECRET not in cleaned
    assert opened(cleaned).format == kind
    assert difference(opened(original), opened(cleaned)) <= loss
    assert opened(cleaned).info.get("icc_profile") == opened(original).info.get("icc_profile")


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_taken_sideways_is_turned_upright(kind):
    cleaned = opened(without_metadata(photo(kind, orientation=6), "photo"))
    assert cleaned.size == (32, 64)
    assert difference(cleaned, scene().rotate(-90, expand=True)) < 4


def test_a_phones_second_picture_is_dropped():
    cleaned = without_metadata(photo("MPO", save_all=True, append_images=[scene()]), "photo")
    assert SECRET not in cleaned
    assert opened(cleaned).format == "JPEG"


def test_transparency_and_gamma_are_kept():
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", (55000).to_bytes(4))
    original = saved(scene().quantize(8), "PNG", transparency=2, pnginfo=chunks)
    cleaned = opened(without_metadata(original, "photo"))
    assert cleaned.info["gamma"] == 0.55
    assert cleaned.convert("RGBA").tobytes() == opened(original).convert("RGBA").tobytes()


@pytest.mark.parametrize("kind", ["GIF", "PNG"])
def test_an_animation_keeps_its_frames(kind):
    first, second = (Image.new("RGB", (4, 4), colour) for colour in ("red", "blue"))
    options = {"append_images": [second], "duration": [100, 300], "comment": SECRET}
    cleaned = without_metadata(saved(first, kind, save_all=True, **options), "photo")
    frames = ImageSequence.all_frames(opened(cleaned))
    assert SECRET not in cleaned
    assert [frame.convert("RGB").getpixel((0, 0)) for frame in frames] == [(255, 0, 0), (0, 0, 255)]
    assert [frame.info["duration"] for frame in frames] == [100, 300]


def test_no_format_or_packet_holds_metadata_or_a_file_name(book):
    book.write("art/ada-dies.jpg", photo("JPEG"))
    book.write("art/cover.png", photo("PNG"))
    book.replace("kb/story.md", "author:", "cover: art/cover.png\nauthor:")
    book.write("manuscript/back-matter/ada-dies-note.md", "For the crew.")
    book.append(
        chapter(3),
        "\n[She](../../kb/characters/ada-dies.md) saw [it](https://example.org/tide).\n\n"
        "![ada-dies](art/ada-dies.jpg)\n",
    )
    book.vouch()
    book.ok("export build --epub --docx --pdf --out out")
    book.ok("read packet beta --out out")
    book.ok("read packet blind 4 --out out")
    for path in book.path("out").iterdir():
        if path.name.startswith("manifest"):
            continue
        data = members(path) if zipfile.is_zipfile(path) else path.read_bytes()
        data += b"".join(map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data)))
        assert SECRET not in data, path.name
        assert not re.search(rb"(?i)ada.dies", data), path.name
    assert "She saw [it](<https://example.org/tide>)" in book.read("out/manuscript.md")
    assert "\n##\n\nFor the crew." in book.read("out/manuscript.md")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "not in the project"), (b"text", "not a PNG"), (photo("PNG")[:-200], "damaged")],
    ids=["missing", "no picture", "cut short"],
)
@pytest.mark.parametrize("page", [chapter(2), "manuscript/back-matter/map.md", "kb/story.md"])
def test_a_picture_that_would_stop_the_export_shuts_readiness(book, page, content, cause):
    if page == "kb/story.md":
        book.replace(page, "author:", "cover: map.png\nauthor:")
    elif page == chapter(2):
        book.append(page, "\n![A map](map.png)\n")
    else:
        book.write(page, "The bay.\n\n![[map.png]]\n")
    if content:
        book.write("map.png", content)
    book.vouch()
    done = book.json("readiness")
    [finding] = done.findings
    assert done.code == 1
    assert finding["location"]["file"] == page
    assert cause in finding["issue"]
    assert "map.png" in book.run("status").out
    book.write("map.png", picture())
    book.vouch()
    book.ok("readiness")


def test_a_picture_in_a_comment_is_not_needed(book):
    book.append(chapter(2), "\n<!-- ![A map](map.png) -->\n")
    book.ok("readiness")


def test_an_epub_past_the_size_limit_is_verified_and_replaced(book):
    for number in range(12):
        noise = Image.frombytes("RGB", (1000, 1000), random.Random(number).randbytes(3_000_000))
        book.write(f"art/{number}.png", saved(noise, "PNG", compress_level=0))
        book.append(chapter(1), f"\n![](art/{number}.png)\n")
    book.vouch()
    book.ok("export build --epub")
    assert book.path("export/manuscript.epub").stat().st_size > 32 * 2**20
    book.ok("export verify")
    book.replace("kb/story.md", "The Ferry", "The Boat")
    assert book.json("export build --epub").findings == []


def test_untitled_pages_come_back_from_markdown_as_pages(book):
    pages = {
        "manuscript/front-matter/1-note.md": "# Note\n\nThe tides in this story are invented.\n",
        "manuscript/front-matter/2-for.md": "For all of the crew, who rowed us home.\n",
        "manuscript/back-matter/thanks.md": "Thanks to all of the crew, who read it twice.\n",
    }
    book.edit(pages)
    book.vouch()
    book.ok("export build")
    book.write("back.md", book.read("export/manuscript.md").replace("crew", "hands"))
    assert "update-joined" not in book.json("import back.md --update").techniques
    assert {path: book.read(path) for path in pages} == {
        path: text.replace("crew", "hands") for path, text in pages.items()
    }


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[[kb/world/The Ferry]]", "The Ferry"),
        ("[[../../kb/characters/Ada.md#Her death]]", "Ada"),
        ("[[notes/Ada.md]]", "Ada"),
        ("[[kb/characters/Ada.md|her]]", "her"),
        ("[[and/or]]", "and/or"),
    ],
)
def test_a_wiki_link_shows_no_path(book, typed, shown):
    book.set_prose(1, f"See {typed} now.")
    book.ok("export build --draft --epub")
    assert f"See {shown} now." in book.read("export/manuscript-draft.md")
