"""`vellum genre`."""

import re
from pathlib import Path

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model.genres import MEASURES, Band, Genre, Genres
from vellum.desks.registry import find_project


def _known_genres(call: Call) -> Genres:
    return Genres(Files(find_project(call.folder, "book") or call.folder))


def _profiles(genres: list[Genre]) -> Table:
    return Table(("genre", "chapter words", "dialogue", "scene words"), genres)


@command("genre list", example="vellum genre list", personal=False)
def genre_list(call: Call) -> Result:
    """List the built-in profiles and your own."""
    genres = list(_known_genres(call).all.values())
    return Result(True, [_profiles(genres)], data={"genres": [genre.to_json() for genre in genres]})


@command(
    "genre show",
    arg("name", "default: the book's own", nargs="?", metavar="NAME"),
    example="vellum genre show mystery",
    personal=False,
)
def genre_show(call: Call) -> Result:
    """Show one profile."""
    name = call.args.name or call.book.story.genre
    if not name:
        raise VellumError("The book has no genre.", "Pick one with `vellum genre set NAME`.")
    genre = _known_genres(call).require(name)
    return Result(True, [_profiles([genre])], data={"genre": genre.to_json()})


@command(
    "genre set",
    arg("name", "the genre", metavar="NAME"),
    example="vellum genre set mystery",
    personal=True,
)
def genre_set(call: Call) -> Result:
    """Set the book's genre, in kb/story.md."""
    from vellum.desks.book.proofing.choosing_genre import set_genre

    return outcome_result(set_genre(call.root, call.args.name))


_BAND = regex(
    r"""
    (\d*\.?\d+) %?    # the low bound: 800, 0.3 or 30%
    [-–:]
    (\d*\.?\d+) (%?)  # the high bound; a percent sign here applies to both
    """,
    re.VERBOSE,
)


def _band(typed: str) -> Band:
    """Reads a range such as `800-2,000` or `30-50%`."""
    match = _BAND.fullmatch(typed.replace(",", ""))
    if not match or float(match[1]) > float(match[2]):
        raise VellumError("give a low and a high bound, such as 800-2000 or 30-50%")
    low, high, percent = match.groups()
    scale = 100 if percent else 1
    bounds = (float(low) / scale, float(high) / scale)
    return Band(*(int(bound) if bound.is_integer() else bound for bound in bounds))


@command(
    "genre define",
    arg("name", "what to call it", metavar="NAME"),
    arg(
        "--from", "measure this book, or folder of chapters", dest="model", type=Path, metavar="DIR"
    ),
    arg("--chapter-words", "such as 2000-4000", type=_band, metavar="LOW-HIGH"),
    arg("--dialogue", "such as 0.3-0.5", type=_band, metavar="LOW-HIGH"),
    arg("--scene-words", "such as 600-1500", type=_band, metavar="LOW-HIGH"),
    example="vellum genre define like-my-last --from ../last-book",
    personal=True,
)
def genre_define(call: Call) -> Result:
    """Write a profile of your own to kb/genres.toml."""
    from vellum.desks.book.proofing.choosing_genre import define_genre

    bands = {name: band for name in MEASURES if (band := getattr(call.args, name))}
    return outcome_result(define_genre(call.root, call.args.name, bands, call.args.model))
