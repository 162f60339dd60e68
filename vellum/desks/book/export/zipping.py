"""Zips an EPUB or a DOCX, to the same bytes on every system."""

import io
from collections.abc import Mapping
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_ZIP_YEARS = range(1980, 2108)


def zipped(members: Mapping[str, bytes], built: datetime) -> bytes:
    moment = built.timetuple()[:6] if built.year in _ZIP_YEARS else (1980, 1, 1, 0, 0, 0)
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, data in members.items():
            member = ZipInfo(name, moment)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return stream.getvalue()
