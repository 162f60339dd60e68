"""How Word says that text looks: styles that inherit from one another."""

from functools import cache
from xml.etree.ElementTree import Element

Properties = dict[str, str]

_OFF = ("0", "false", "off", "none", "nil")


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def stated(holder: Element | None) -> Properties:
    """The formatting in a `pPr` or an `rPr`, by name."""
    properties: Properties = {}
    if holder is None:
        return properties
    for setting in holder:
        if setting.tag == "numPr":
            properties |= stated(setting)
        elif setting.tag == "pBdr":
            properties |= {f"pBdr-{side}": line for side, line in stated(setting).items()}
        elif setting.tag in ("ind", "spacing", "framePr"):
            properties |= {f"{setting.tag}-{side}": value for side, value in setting.attrib.items()}
        else:
            properties[setting.tag] = setting.get("val", "1")
    return properties


class Styles:
    """A document's styles. `of(style_id)` gives one's formatting, with all that it inherits."""

    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId", ""): style for style in root.iter("style")}
        self.of = cache(self._inherited)
        language = root.find("docDefaults//lang")
        self.language = "" if language is None else language.get("val", "")

    @property
    def paragraph_ids(self) -> list[str]:
        return [key for key, style in self._by_id.items() if style.get("type") == "paragraph"]

    @property
    def names(self) -> set[str]:
        return {self.of(style_id)["name"] for style_id in self._by_id}

    def _inherited(self, style_id: str) -> Properties:
        """A style's formatting, with its `name` in lower case.

        A style that the file leaves out is named by its id.
        """
        chain: list[Element] = []
        style = self._by_id.get(style_id)
        while style is not None and style not in chain:
            chain.append(style)
            style = self._by_id.get(stated(style).get("basedOn", ""))
        properties: Properties = {}
        for style in reversed(chain):
            properties |= stated(style.find("pPr")) | stated(style.find("rPr"))
        name = stated(chain[0]).get("name", style_id) if chain else style_id
        return properties | {"name": name.lower()}
