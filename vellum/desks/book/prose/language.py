"""Whether the checks that know only English can read a text.

This runs in every hook, so it only counts common words. An import looks more closely.
"""

import re
from collections import Counter

from vellum.desks.book.prose.scan import Scan

UNKNOWN_LANGUAGE = "und"
SCRIPTS = {"ja": "[\u3041-\u30fa]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]"}
"""The languages that their letters alone give away."""
_COMMON_WORDS = {
    "en": "the and of was with that she his",
    "fr": "les et dans elle qui pas une était",
    "de": "und der nicht das sie ich mit sich",
    "es": "el los y las pero había su muy",
    "it": "che di non per gli della è sono",
    "pt": "não uma com os ela ele em você",
    "nl": "het een van niet ik zijn dat hij",
    "ru": "и не что он на она как это",
}
FAMILIAR = frozenset({*SCRIPTS, *_COMMON_WORDS})
"""The languages that `apparent_language` can name."""
_COMMON_SHARE = 0.06
"""The share of a text that its language's commonest words make up, at the least."""
_COMMONEST_ENGLISH = frozenset({"the", "and", "of", "to", "with", "you"})
_ENOUGH_TO_TELL = 200
"""Words."""
_SAMPLE = 4000
"""Characters."""


def language_of(scan: Scan, stated: str) -> str:
    """The book's stated language, unless this text is plainly in another."""
    stated = stated.partition("-")[0].lower()
    words = scan.counts.total()
    english = sum(scan.counts[word] for word in _COMMONEST_ENGLISH)
    if stated == "en" and (words < _ENOUGH_TO_TELL or english * 50 > words):
        return stated
    if stated not in FAMILIAR:
        return stated
    seen = apparent_language(scan.text[:_SAMPLE]) or stated
    lacks_english = words >= _ENOUGH_TO_TELL and english * 200 < words
    return UNKNOWN_LANGUAGE if seen == "en" and lacks_english else seen


def apparent_language(text: str) -> str:
    """The familiar language whose letters or common words fill this text. Empty if none does.

    It can take a language for its neighbour, such as Bulgarian for Russian.
    """
    for code, script in SCRIPTS.items():
        if len(re.findall(script, text)) * 5 > len(text):
            return code
    words = Counter(re.findall(r"\w+", text.lower()))
    scores = {code: sum(words[w] for w in common.split()) for code, common in _COMMON_WORDS.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > max(words.total() * _COMMON_SHARE, 2) else ""
