"""Pictures as they may leave the project: the same to look at, with nothing else in them.

Each is written anew from its pixels, so that no kind of metadata can be overlooked. Pillow is
loaded only when there is a picture.
"""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from vellum.core.checks.errors import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.PngImagePlugin import PngInfo

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF")
_BEARS_ON_THE_LOOK = ("icc_profile", "transparency", "dpi", "loop")
_PNG_SCALE = 100_000


def check_picture(data: bytes, file: str) -> None:
    """Raises `UnreadableError` unless the whole picture can be read."""
    with _opened(data, file) as image:
        _upright_frames(image)


def picture_size(data: bytes, file: str) -> tuple[int, int]:
    """Its width and height in pixels."""
    with _opened(data, file) as image:
        return image.size


def without_metadata(data: bytes, file: str) -> bytes:
    """The picture in the same format, turned upright, with its colour profile and no more."""
    with _opened(data, file) as image:
        frames = _upright_frames(image)
        options = {
            name: frames[0].info[name] for name in _BEARS_ON_THE_LOOK if name in frames[0].info
        }
        options |= _format_options(image, data)
        if len(frames) > 1:
            durations = [frame.info.get("duration", 0) for frame in frames]
            options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
        for frame in frames:
            frame.info = {key: value for key, value in frame.info.items() if key == "transparency"}
        stream = io.BytesIO()
        frames[0].save(stream, **options)
        return stream.getvalue()


@contextmanager
def _opened(data: bytes, file: str) -> Iterator["Image"]:
    from PIL import Image

    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        # Pillow warns of damaged metadata, which is about to be dropped.
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise UnreadableError("It has too many pixels.", "Save it smaller.", file=file) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error):
        raise UnreadableError("It is damaged.", "Save it again.", file=file) from None


def _upright_frames(image: "Image") -> list["Image"]:
    from PIL import ImageOps, ImageSequence

    # A phone's JPEG may hold further pictures, such as a depth map. They are no animation.
    frames = [image] if image.format == "MPO" else ImageSequence.Iterator(image)
    return [ImageOps.exif_transpose(frame) for frame in frames]


def _format_options(image: "Image", data: bytes) -> dict[str, Any]:
    from PIL.JpegImagePlugin import JpegImageFile, get_sampling

    if isinstance(image, JpegImageFile):
        # With the picture's own tables, compressing it again changes next to nothing.
        return {"format": "JPEG", "qtables": image.quantization, "subsampling": get_sampling(image)}
    if image.format == "PNG":
        return {"format": "PNG", "pnginfo": _png_colour(image)}
    if image.format == "GIF":
        return {"format": "GIF", "disposal": 2}  # Each frame is whole, so it replaces the last.
    return {"format": image.format, "quality": 95, "lossless": b"VP8L" in data}


def _png_colour(image: "Image") -> "PngInfo":
    """The chunks that say what a PNG's colours mean. Pillow reads them, but does not write them."""
    from PIL.PngImagePlugin import PngInfo

    def scaled(*values: float) -> bytes:
        return b"".join(round(value * _PNG_SCALE).to_bytes(4) for value in values)

    chunks = PngInfo()
    if "gamma" in image.info:
        chunks.add(b"gAMA", scaled(image.info["gamma"]))
    if "chromaticity" in image.info:
        chunks.add(b"cHRM", scaled(*image.info["chromaticity"]))
    if "srgb" in image.info:
        chunks.add(b"sRGB", bytes([image.info["srgb"]]))
    return chunks
