"""How much of a text survives in another."""

from collections import Counter

from vellum.core.patterns import regex

_RUN = 3
"""Any two chapters share most of their single words, but few runs of this many."""
_WORD = regex(r"[^\W_]+")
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


def loses_most(old: str, new: str) -> bool:
    """Whether fewer than half of the old text's words stand in the new."""
    return share_kept(old, new) < 0.5
