"""Genre profiles: the usual chapter length, share of dialogue and scene length."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.datafile import DataFile
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.tomlfile import NEW_FILE, parse_data_file
from vellum.core.storage.files import Files
from vellum.core.wording import did_you_mean, listed, slug
from vellum.desks.book.model import layout
from vellum.desks.book.prose.text import Prose

MEASURES = ("chapter_words", "dialogue", "scene_words")


class Band(NamedTuple):
    """The usual range of a measure, with both ends included. Shares print as percentages."""

    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        if self.high <= 1:
            return f"{self.low:.0%}–{self.high:.0%}"
        return f"{self.low:,.0f}–{self.high:,.0f}"


class Genre(NamedTuple):
    """A profile: the bands that are usual in one genre."""

    name: str
    chapter_words: Band
    dialogue: Band
    scene_words: Band

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, **{m: list(getattr(self, m)) for m in MEASURES}}


BUILT_IN = (
    Genre("fantasy", Band(3000, 6000), Band(0.30, 0.45), Band(800, 2000)),
    Genre("thriller", Band(2000, 4000), Band(0.35, 0.50), Band(600, 1500)),
    Genre("mystery", Band(2500, 4500), Band(0.40, 0.55), Band(700, 1500)),
    Genre("romance", Band(2500, 5000), Band(0.45, 0.60), Band(700, 1600)),
    Genre("horror", Band(2000, 4500), Band(0.25, 0.40), Band(600, 1400)),
    Genre("litfic", Band(2000, 5500), Band(0.30, 0.50), Band(600, 2000)),
)
_OTHER_NAMES = {"literary-fiction": "litfic", "literary": "litfic", "lit-fic": "litfic"}


class Genres:
    """The built-in profiles and the author's own, which replace built-in ones of the same name."""

    def __init__(self, files: Files) -> None:
        text = files.text(layout.GENRES) or NEW_FILE
        self.own = read_genres(parse_data_file(text, layout.GENRES))
        self.all = {genre.name: genre for genre in BUILT_IN} | self.own

    def find(self, name: str) -> Genre | None:
        return self.all.get(slug(name)) or self.all.get(_OTHER_NAMES.get(slug(name), ""))

    def choices(self, name: str) -> str:
        """What to tell someone who named a genre that there is no profile for."""
        return (
            f"{did_you_mean(slug(name), self.all)}Choose from {listed(self.all, 'or')}, "
            "or make a profile with `vellum genre define`."
        )

    def require(self, name: str) -> Genre:
        """The profile with this name. Raises if there is none."""
        genre = self.find(name)
        if genre is None:
            raise VellumError(f"There is no genre called “{name}”.", self.choices(name))
        return genre


def read_genres(source: DataFile) -> dict[str, Genre]:
    """A profile for each table, by its name. Raises if any is wrong."""
    read = FieldReader(source)
    genres = [
        Genre(slug(name), *(_band(read[name][measure], name, measure) for measure in MEASURES))
        for name in source.fields
    ]
    read.refuse_bad(error=VellumError)
    return {genre.name: genre for genre in genres}


def _band(read: FieldReader, genre: str, measure: str) -> Band:
    is_share = measure == "dialogue"
    ceiling = 1 if is_share else 10**9
    example = "[0.3, 0.5]" if is_share else "[800, 2000]"
    bounds = [item.value for item in read.items()]
    are_two_numbers = len(bounds) == 2 and all(type(bound) in (int, float) for bound in bounds)
    if are_two_numbers and 0 <= bounds[0] <= bounds[1] <= ceiling:
        return Band(*bounds)
    read.reject(
        f"`{measure}` of the genre {genre} should be a low and a high bound.",
        f"Write it as {measure} = {example}.",
    )
    return Band(0, 0)


def measure_genre(name: str, chapters: Sequence[Prose]) -> Genre:
    """A profile that holds the middle four fifths of a book's chapters and scenes."""
    percent = _middle([prose.dialogue_ratio * 100 for prose in chapters], 1)
    return Genre(
        slug(name),
        _middle([prose.words for prose in chapters], 50),
        Band(percent.low / 100, percent.high / 100),
        _middle([words for prose in chapters for words in prose.scenes], 50),
    )


def _middle(values: Sequence[float], step: int) -> Band:
    """The band without the lowest and highest tenth of the values, widened to whole steps."""
    ordered = sorted(values)
    outliers = len(ordered) // 10
    low, high = ordered[outliers], ordered[-1 - outliers]
    return Band(math.floor(low / step) * step, math.ceil(high / step) * step)
