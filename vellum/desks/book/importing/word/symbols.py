"""The characters that Word stores as a place in a font."""

_PRIVATE = 0xF000
_SYMBOL_ROWS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_SYMBOL = {code: c for start, row in _SYMBOL_ROWS.items() for code, c in enumerate(row, start)}


def character(font: str, code: int) -> str | None:
    """The character at this place in a font. None for a dingbat, whose meaning lies in its font."""
    if font.lower() == "symbol" and (known := _SYMBOL.get(code % _PRIVATE)):
        return known
    is_unicode = 0x20 <= code < 0xD800 and (code > 0xFF or "ding" not in font.lower())
    return chr(code) if is_unicode else None
