"""The language of a manuscript, which decides its quotation marks and hyphenation."""

from functools import cache
from typing import TYPE_CHECKING

from vellum.desks.book.model.story import as_language
from vellum.desks.book.prose.language import FAMILIAR, SCRIPTS, apparent_language

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 20_000
"""Characters."""
_FEWEST_LETTERS = 100
_CONFIDENCE = 0.6


def manuscript_language(text: str, stated: str) -> str:
    """What the file states, unless the text is plainly in another: Word states its own setting.

    A rarer language is believed, since someone chose it, and a guess may name its neighbour.
    """
    try:
        stated = as_language(stated)
    except ValueError:
        stated = ""
    code = stated.partition("-")[0].lower()
    if code and code not in FAMILIAR:
        return stated
    seen = _seen(text[:_SAMPLE], code)
    if seen and seen != code:
        return seen
    return stated or "en"


def _seen(text: str, stated: str) -> str:
    """Guesses the language of a text. Empty if the text does not tell."""
    apparent = apparent_language(text)
    # The model costs most of a second and 100 MB, so it is asked only where there is doubt.
    is_plain = apparent and apparent in ("en", stated, *SCRIPTS)
    if is_plain or sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        return apparent
    code, confidence = _identifier().classify(text)
    # Its three-letter codes are dialects, and `zxx` for what is no language at all.
    return str(code) if confidence >= _CONFIDENCE and len(code) == 2 else apparent


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
