"""Edits a DOCX as a person would in Word, and a book's files as they would in an editor."""

import copy
import subprocess

import docx

from tests.support import chapter, tool


class WordFile:
    """A DOCX, opened to be edited."""

    def __init__(self, path):
        self.document = docx.Document(path)

    def find(self, words):
        [found] = [each for each in self.document.paragraphs if words in each.text]
        return found

    def replace(self, old, new):
        """Types over some words, in the style that they have."""
        [run] = [run for run in self._runs(self.find(old)) if old in run.text]
        run.text = run.text.replace(old, new, 1)

    @staticmethod
    def _runs(paragraph):
        return [*paragraph.runs, *(run for link in paragraph.hyperlinks for run in link.runs)]

    def insert(self, before, text, style=None):
        return self.find(before).insert_paragraph_before(text, style)

    def heading(self, before, text):
        return self.insert(before, text, "Heading 1")

    def delete(self, words):
        element = self.find(words)._p
        element.getparent().remove(element)

    def section(self, heading):
        """A heading and the paragraphs under it."""
        paragraphs = self.document.paragraphs
        start = next(at for at, each in enumerate(paragraphs) if heading in each.text)
        ends = [at for at, each in enumerate(paragraphs) if at > start and is_heading(each)]
        return paragraphs[start : ends[0] if ends else None]

    def delete_section(self, heading):
        for paragraph in self.section(heading):
            paragraph._p.getparent().remove(paragraph._p)

    def move_section(self, heading, before):
        target = self.find(before)._p
        for paragraph in self.section(heading):
            target.addprevious(paragraph._p)

    def split_paragraph(self, at):
        paragraph = self.find(at)
        first, _, rest = paragraph.text.partition(at)
        second = copy.deepcopy(paragraph._p)
        paragraph._p.addnext(second)
        paragraph.text = first.rstrip()
        docx.text.paragraph.Paragraph(second, paragraph._parent).text = at + rest

    def drop_bookmarks(self):
        for mark in self.document.element.xpath("//w:bookmarkStart | //w:bookmarkEnd"):
            mark.getparent().remove(mark)

    def save(self, path):
        self.document.save(path)
        return path


def is_heading(paragraph):
    return paragraph.style.name.lower() == "heading 1"


def sent(book, options=""):
    """Exports a draft, and opens it."""
    book.ok(f"export build --draft --docx {options}")
    return WordFile(book.path("export/manuscript-draft.docx"))


def saved_by_libreoffice(paths, folder):
    """Opens each file in LibreOffice and saves it again, into this folder."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", "docx:MS Word 2007 XML", "--outdir", str(folder)]
    subprocess.run(
        [tool("soffice"), profile, *options, *map(str, paths)], check=True, capture_output=True
    )
    return [folder / path.name for path in paths]


def body(book, number):
    return book.read(chapter(number)).partition("\n---\n")[2]
