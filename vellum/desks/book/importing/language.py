"""The language of a manuscript, which decides its direction, quotation marks and hyphenation."""

from functools import cache
from typing import TYPE_CHECKING

from vellum.core.patterns import regex
from vellum.desks.book.model.story import as_language
from vellum.desks.book.prose.language import FAMILIAR, SCRIPTS, apparent_language

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 20_000
"""Characters."""
_FEWEST_LETTERS = 100
_CONFIDENCE = 0.6
_NEIGHBOURS = 6
"""How many of the likeliest languages may be taken for one another."""
_AFTER_LATIN = "\u0370"
_MARKUP = regex(r"<!--.*?-->|<[^<>\n]{1,40}>|\]\([^()\n]*\)")


def manuscript_language(text: str, stated: str) -> str:
    """What the file states, unless the text is plainly in another: Word states its own setting.

    A rarer language is believed over its neighbours, since someone chose it.
    """
    try:
        stated = as_language(stated)
    except ValueError:
        stated = ""
    code = stated.partition("-")[0].lower()
    sample = _MARKUP.sub("", text[:_SAMPLE])
    seen = _seen(sample, code)
    if not seen or seen == code:
        return stated or "en"
    if code and code not in FAMILIAR:
        likeliest = [name for name, _ in _ranked(sample)]
        if code not in likeliest[_NEIGHBOURS:]:
            return stated
    return seen


def _seen(text: str, stated: str) -> str:
    """Guesses the language of a text. Empty if the text does not tell."""
    apparent = apparent_language(text)
    # The model costs most of a second and 100 MB, so it is asked only where there is doubt.
    if apparent and apparent in ("en", stated, *SCRIPTS):
        return apparent
    letters = list(filter(str.isalpha, text))
    # In another script, the weakest guess is still better than English.
    is_latin = sum(letter < _AFTER_LATIN for letter in letters) * 2 >= len(letters)
    if is_latin and len(letters) < _FEWEST_LETTERS:
        return apparent
    code, confidence = _ranked(text)[0]
    return code if confidence >= _CONFIDENCE or not is_latin else apparent


def _ranked(text: str) -> list[tuple[str, float]]:
    """The languages that the model knows, likeliest first."""
    # Its three-letter codes are dialects, and `zxx` for what is no language at all.
    return [(str(code), share) for code, share in _identifier().rank(text) if len(code) == 2]


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
