"""Exports read back by other programs, and files made by them."""

import subprocess
import zipfile
from typing import NamedTuple

import pytest

from tests.support import tool

DRAFT = "export/manuscript-draft"


class Formats(NamedTuple):
    markdown: str
    epub: str
    docx: str
    """A paragraph to a line."""
    pdf: str


def word_document(path):
    return pytest.importorskip("docx").Document(str(path))


def member(path, name):
    with zipfile.ZipFile(path) as archive:
        return archive.read(name).decode()


def pdf_pages(path):
    """The text of each page, with its lines joined."""
    command = [tool("pdftotext"), "-layout", "-enc", "UTF-8", str(path), "-"]
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def every_format(book, number=1, options=""):
    """A draft's whole text in each format; of the EPUB, one chapter's page."""
    pytest.importorskip("typst")
    book.ok(f"export build --draft --epub --docx --pdf {options}")
    return Formats(
        book.read(f"{DRAFT}.md"),
        member(book.path(f"{DRAFT}.epub"), f"EPUB/chapter-{number:02d}.xhtml"),
        "\n".join(p.text for p in word_document(book.path(f"{DRAFT}.docx")).paragraphs),
        "\n".join(pdf_pages(book.path(f"{DRAFT}.pdf"))),
    )


def libreoffice(path, suffix, folder):
    command = [tool("soffice"), "--headless", "--convert-to", suffix, "--outdir", folder, path]
    subprocess.run(command, capture_output=True, check=True)
    return folder / f"{path.stem}.{suffix}"


def pandoc(source, target, *options):
    subprocess.run([tool("pandoc"), source, "-o", target, *options], check=True, cwd=source.parent)
    return target


def picture():
    """A grey PNG of four pixels by two."""
    from struct import pack
    from zlib import compress, crc32

    def chunk(name, data):
        return pack(">I", len(data)) + name + data + pack(">I", crc32(name + data))

    header, rows = pack(">IIBBBBB", 4, 2, 8, 0, 0, 0, 0), compress(b"\0\x80\x80\x80\x80" * 2)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )
