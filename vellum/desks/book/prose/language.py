"""Whether the checks that know only English can read a text."""

from vellum.desks.book.prose.scan import Scan

UNKNOWN_LANGUAGE = "und"
_COMMONEST = frozenset({"the", "and", "of", "to", "with", "you"})
_ENOUGH_TO_TELL = 200


def language_of(scan: Scan, stated: str) -> str:
    """The book's stated language, unless this text is plainly in another."""
    stated = stated.partition("-")[0].lower()
    words = scan.counts.total()
    common = sum(scan.counts[word] for word in _COMMONEST)
    if stated == "en" and (words < _ENOUGH_TO_TELL or common * 50 > words):
        return stated
    from vellum.desks.book.prose import language_guess

    seen = language_guess.language_of(scan.text[:4000], stated)
    is_belied = seen == "en" and words >= _ENOUGH_TO_TELL and common * 200 < words
    return UNKNOWN_LANGUAGE if is_belied else seen
