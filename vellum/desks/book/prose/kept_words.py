"""How much of a text survives in another."""

from collections import Counter

from vellum.core.patterns import regex

_RUN = 3
"""Any two chapters share most of their single words, but few runs of this many."""
_WORD = regex(r"[^\W_]+")
_LONG = 40
"""With this many words, a text that is only edited keeps most of its runs."""
_NOT_TEXT = regex(r"(?ms)<!--.*?-->|^#{1,6} [^\n]*")
_FIELDS = regex(r"(?s)\A\W?---\r?\n.*?\n---")
_FIRST_UNSPACED = "\u0e00"
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, Japanese and Chinese.
_SIGN_OR_WORD = regex(f"[{_UNSPACED}]|[^{_UNSPACED} ]+")


def share_kept(old: str, new: str) -> float:
    """The share of the old text's words that stand in the new, from 0 to 1.

    A word stands if it is still beside its neighbours, wherever they have moved to.
    """
    if old in new:
        return 1.0
    then, now = _words(old), _words(new)
    if not then:
        return 1.0
    size = min(_RUN, len(then))
    unused = Counter(_runs(now, size))
    kept: set[int] = set()
    for start, run in enumerate(_runs(then, size)):
        if unused[run]:
            unused[run] -= 1
            kept.update(range(start, start + size))
    # A phrase that repeats may be matched in a place that was cut.
    in_both = (Counter(then) & Counter(now)).total()
    return min(len(kept), in_both) / len(then)


def _words(text: str) -> list[str]:
    """A text's words. In a script that has no spaces, each sign counts as one."""
    words = _WORD.findall(text.casefold())
    spaced = " ".join(words)
    if spaced.isascii() or max(spaced) < _FIRST_UNSPACED:  # The other pattern is slow to compile.
        return words
    return _SIGN_OR_WORD.findall(spaced)


def _runs(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[offset:] for offset in range(size)), strict=False))


def words_left(old: str, new: str) -> tuple[int, int]:
    """How many of the old text's words stand in the new, and how many it had."""
    from vellum.desks.book.prose.counting import count_words  # Only a loss needs it.

    total = count_words(old)
    return round(share_kept(old, new) * total), total


def loses_most(old: str, new: str) -> bool:
    """Whether fewer than half of the old text's words stand in the new."""
    return share_kept(old, new) < 0.5


def guts(old: str, new: str) -> bool:
    """Whether a file of any length loses most of its words. Comments and headings do not count.

    Two small changes break most runs in a short text or a list of fields, so there any word that
    is still in the file stands.
    """
    if old in new:
        return False
    then, now = (_NOT_TEXT.sub("", text) for text in (old, new))
    words = Counter(_words(then))
    if (words & Counter(_words(now))).total() * 2 < words.total():
        return True
    body = _FIELDS.sub("", then)
    return len(_words(body)) >= _LONG and loses_most(body, now)
