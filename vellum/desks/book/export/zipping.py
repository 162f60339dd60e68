"""Zips an EPUB or a DOCX, to the same bytes on every system."""

import io
from collections.abc import Mapping
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_ZIP_YEARS = range(1980, 2108)
_UNIX = 3
_ORDINARY_FILE = 0o100644 << 16


def zipped(members: Mapping[str, bytes], built: datetime) -> bytes:
    """A zip file of these members, in order, each dated `built`."""
    moment = built.timetuple()[:6] if built.year in _ZIP_YEARS else (1980, 1, 1, 0, 0, 0)
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, data in members.items():
            member = ZipInfo(name, moment)
            member.create_system = _UNIX
            member.external_attr = _ORDINARY_FILE
            # An EPUB's `mimetype` must be readable without unpacking it.
            archive.writestr(member, data, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return stream.getvalue()
