"""Marks up a Word document as a reader would, by editing its XML."""

import zipfile
from html import escape

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"'
)
RESUME = '<w:r><w:t xml:space="preserve">'
PAUSE = "</w:t></w:r>"


def run(text, settings=""):
    return f'<w:r>{settings}<w:t xml:space="preserve">{escape(text, quote=False)}{PAUSE}'


def inserted(text, by="Sam", tag="ins"):
    return f'<w:{tag} w:id="900" w:author="{by}">{run(text)}</w:{tag}>'


def deleted(text, by="Sam", tag="del"):
    return inserted(text, by, tag).replace("w:t ", "w:delText ").replace("/w:t>", "/w:delText>")


class Marking:
    """A document in a reader's hands. Each phrase that is named must lie in one run."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self._comments, self._replies = [], []

    def retype(self, old, new, part="document"):
        """Replaces the first `old` in the XML, without tracking."""
        xml = self.members[f"word/{part}.xml"].decode()
        assert old in xml, old
        self.members[f"word/{part}.xml"] = xml.replace(old, new, 1).encode()

    def put(self, phrase, *runs, part="document"):
        """Puts these runs in a phrase's place."""
        self.retype(phrase, PAUSE + "".join(runs) + RESUME, part)

    def track(self, before, old, new, by="Sam"):
        """A tracked change of `old`, which follows `before`."""
        marks = (deleted(old, by) if old else "", inserted(new, by) if new else "")
        self.put(before + old, run(before), *marks)

    def answer(self, label, text):
        """Types on the last page, with tracking on."""
        end = f"{label}:{PAUSE}{RESUME} {PAUSE}"
        self.retype(end, end + inserted(text))

    def write(self, text, by="Sam", reply_to=None):
        """Adds a comment that is tied to nothing yet, and returns its id."""
        number = len(self._comments)
        lines = "".join(f'<w:p w14:paraId="{number}">{run(t)}</w:p>' for t in text.split("\n"))
        self._comments.append(f'<w:comment w:id="{number}" w:author="{by}">{lines}</w:comment>')
        if reply_to is not None:
            self._replies.append(
                f'<w15:commentEx w15:paraId="{number}" w15:paraIdParent="{reply_to}"/>'
            )
        return number

    def comment(self, phrase, text, by="Sam", *, to="", part="document", is_point=False):
        """Comments on a phrase, or on all from it `to` another, or at the point after it."""
        number = self.write(text, by)
        start = f'<w:commentRangeStart w:id="{number}"/>'
        reference = f'<w:r><w:commentReference w:id="{number}"/></w:r>'
        end = f'<w:commentRangeEnd w:id="{number}"/>{reference}'
        if is_point:
            self.put(phrase, run(phrase), reference, part=part)
        else:
            self.put(phrase, start, run(phrase), part=part)
            self.put(to or phrase, run(to or phrase), end, part=part)
        return number

    def save(self, path):
        members = dict(self.members)
        for name, inner in (("comments", self._comments), ("commentsExtended", self._replies)):
            members[f"word/{name}.xml"] = f"<w:{name} {NAMESPACES}>{''.join(inner)}</w:{name}>"
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return path
