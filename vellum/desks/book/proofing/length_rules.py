"""Is each chapter the length that was planned, and the shape that its genre expects?"""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, listed, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.genres import Genre, Genres


@rule("word-band", "structure", Severity.WARNING)
def word_band(book: Book, chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A chapter, from draft on, is further from its target than `word_band` allows.

    The target is the chapter's `word-target`, else its outline's, else `default_word_target`.
    `word-target: none` turns the band off, and in a book that does without targets a chapter that
    gives none has none. A dismissal lasts until the length moves by 5%.
    """
    for chapter in chapters:
        band = book.word_band(chapter)
        if band is None or chapter.status in ("", "outlined"):
            continue
        fewest, most = band
        words = chapter.prose.words
        if not fewest <= words <= most:
            change = f"Add {fewest - words:,}" if words < fewest else f"Cut {words - most:,}"
            retarget = f"`vellum wordcount {chapter.argument} --retarget`"
            yield Fault(
                f"band:{chapter.id}",
                chapter.document.at("word-target"),
                f"{sentence_case(chapter.name)} has {counted(words, 'word')}; its target of "
                f"{book.word_target(chapter):,} allows {fewest:,} to {most:,}.",
                f"{change}, or keep this length with {retarget}.",
                scope=chapter.number,
                facts=band,
                size=words,
            )


@rule("word-count-lag", "structure", Severity.NOTE)
def word_count_lag(chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A chapter's `word-count` is not its present length.

    vellum always counts afresh, so nothing depends on it. `vellum wordcount --write` updates it.
    """
    for chapter in chapters:
        if chapter.word_count not in (None, chapter.prose.words):
            yield Fault(
                f"band:{chapter.id}-word-count",
                chapter.document.at("word-count"),
                f"{sentence_case(chapter.name)} has {counted(chapter.prose.words, 'word')}, but "
                f"`word-count` says {chapter.word_count:,}.",
                "Run `vellum wordcount --write`.",
                scope=chapter.number,
            )


@rule("genre-unknown", "structure", Severity.NOTE)
def genre_unknown(book: Book, genres: Genres) -> Iterator[Fault]:
    """The book's genre has no profile, so its chapters are not measured against one.

    Pick one with `vellum genre set`, or describe your own with `vellum genre define`.
    """
    name = book.story.genre
    if name and genres.find(name) is None:
        where = book.story.document.at("genre", quote=name)
        issue = f"There is no profile for the genre “{name}”."
        yield Fault("structure:genre", where, issue, genres.choices(name), facts=name)


@rule("genre-chapter-length", "structure", Severity.NOTE)
def genre_chapter_length(chapters: Iterable[Chapter], genre: Genre) -> Iterator[Fault]:
    """A chapter is shorter or longer than is usual in the genre.

    A profile describes habits, not laws. It shuts no gate, and fails `wordcount` only with
    `--strict`.
    """
    for chapter in chapters:
        if chapter.has_prose and not genre.chapter_words.holds(chapter.prose.words):
            words = f"has {counted(chapter.prose.words, 'word')}"
            yield _unusual(chapter, genre, "chapter-length", words, str(genre.chapter_words))


@rule("genre-dialogue", "structure", Severity.NOTE)
def genre_dialogue(chapters: Iterable[Chapter], genre: Genre) -> Iterator[Fault]:
    """A chapter has more or less dialogue than is usual in the genre.

    Dialogue is the share of words inside quotation marks or after a leading dash.
    """
    for chapter in chapters:
        share = round(chapter.prose.dialogue_ratio, 2)
        if chapter.has_prose and not genre.dialogue.holds(share):
            yield _unusual(
                chapter, genre, "dialogue", f"is {share:.0%} dialogue", str(genre.dialogue)
            )


@rule("genre-scene-length", "structure", Severity.NOTE)
def genre_scene_length(chapters: Iterable[Chapter], genre: Genre) -> Iterator[Fault]:
    """A chapter has a scene that is shorter or longer than is usual in the genre.

    Scenes part at a line that holds only `* * *`, `***`, `---`, `#` or `⁂`.
    """
    for chapter in chapters:
        if odd := [f"{n:,}" for n in chapter.prose.scenes if not genre.scene_words.holds(n)]:
            words = f"has {'a scene' if len(odd) == 1 else 'scenes'} of {listed(odd)} words"
            yield _unusual(chapter, genre, "scene-length", words, str(genre.scene_words))


def _unusual(chapter: Chapter, genre: Genre, measure: str, words: str, usual: str) -> Fault:
    return Fault(
        f"pace:{chapter.id}-genre-{measure}",
        Location(chapter.file, chapter.document.body_line),
        f"{sentence_case(chapter.name)} {words}; {usual} is usual in {genre.name}.",
        "Reshape it, or leave it if that is what you mean.",
        scope=chapter.number,
        facts=(genre.name, usual),
    )
