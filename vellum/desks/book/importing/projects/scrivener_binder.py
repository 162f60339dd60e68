"""What a Scrivener project's binder and settings say about the book and about each item."""

from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.projects.tree import Level
from vellum.desks.book.importing.store import Store, folder_of, within

_LEVELS = {
    "part": Level.PART,
    "part-heading": Level.PART,
    "chapter": Level.CHAPTER,
    "chapter-heading": Level.CHAPTER,
    "scene": Level.SCENE,
    "front-matter": Level.FRONT,
    "back-matter": Level.BACK,
}
_POINT_OF_VIEW = regex(r"pov|pov-character|point-of-view|viewpoint")
_NOBODY = regex(r"|no-.*|none|n-a|omniscient|other|multiple")
# What Scrivener's own templates were saved with, and pass on to a new project.
_STAND_INS = ("nov-temp-assign", "Joe Scrivener")
# By what each is called in Scrivener 3, and how its name ends before that.
_OLD_NAMES = {
    "content.rtf": ".rtf",
    "content.comments": ".comments",
    "synopsis.txt": "_synopsis.txt",
    "notes.rtf": "_notes.rtf",
}


class Binder:
    """A project's `.scrivx` file."""

    def __init__(self, store: Store, index: str) -> None:
        self.folder = folder_of(index)
        self.root = store.xml(index)
        self.settings = store.xml(within(self.folder, "Settings/compile.xml"))
        self._types = self._by_id("SectionTypes/TypeDefinitions/Type")
        self._names = set(store.names)
        self._people = {
            keyword.get("ID"): title_of(keyword)
            for group in self.root.iterfind("Keywords/Keyword")
            if slug(title_of(group)) in ("characters", "character", "cast")
            for keyword in group.iterfind(".//Keyword")
        }

    @property
    def top(self) -> list[Element]:
        return self.root.findall("Binder/BinderItem")

    def stated(self, *tags: str) -> str:
        """The first of these that the project's properties or compile settings give."""
        holders = (self.settings.find(".//MetaData"), self.root.find("ProjectProperties"))
        found = (each.findtext(f".//{tag}") for tag in tags for each in holders if each is not None)
        texts = (text.strip() for text in found if text)
        return next((text for text in texts if text and text not in _STAND_INS), "")

    @property
    def names(self) -> tuple[str, str]:
        """The author's forename and surname."""
        names = self.stated("Forename", "FirstName"), self.stated("Surname", "LastName")
        return ("", "") if " ".join(names) in _STAND_INS else names

    def file(self, item: Element, name: str) -> str:
        """Where one of an item's files is, given its name in Scrivener 3."""
        is_old = item.get("ID") and self.root.get("Version", "1").startswith("1")
        if is_old or not item.get("UUID"):
            return within(self.folder, f"Files/Docs/{item.get('ID')}{_OLD_NAMES[name]}")
        return within(self.folder, f"Files/Data/{item.get('UUID')}/{name}")

    def is_in_cloud(self, file: str) -> bool:
        """Whether iCloud has left only a placeholder for it."""
        folder, _, name = file.rpartition("/")
        return f"{folder}/.{name}.icloud" in self._names

    def level(self, item: Element) -> Level:
        """What the section type that the author chose for it says."""
        name = self._types.get((item.findtext("MetaData/SectionType") or "").strip(), "")
        return _LEVELS.get(slug(name), Level.UNSAID)

    def pov(self, item: Element) -> str:
        """Who tells it, if the project's labels or one of its own fields are for that."""
        names = []
        if _POINT_OF_VIEW.fullmatch(slug(self.root.findtext("LabelSettings/Title") or "")):
            labels = self._by_id("LabelSettings/Labels/Label")
            names.append(labels.get(item.findtext("MetaData/LabelID") or "", ""))
        for field in self.root.iterfind("CustomMetaDataSettings/MetaDataField"):
            if not _POINT_OF_VIEW.fullmatch(slug(title_of(field) or field.text or "")):
                continue
            options = {option.get("ID"): option.text or "" for option in field.iter("Option")}
            for own in item.iterfind("MetaData/CustomMetaData/MetaDataItem"):
                if own.findtext("FieldID") == field.get("ID"):
                    value = own.findtext("Value") or ""
                    names.append(options.get(value, "" if options else value))
        return next((name.strip() for name in names if not _NOBODY.fullmatch(slug(name))), "")

    def cast(self, item: Element) -> list[str]:
        """Its keywords that stand under the keyword “Characters”."""
        keys = (each.text for each in item.iterfind("Keywords/KeywordID"))
        return [self._people[key] for key in keys if key in self._people]

    def _by_id(self, path: str) -> dict[str, str]:
        return {each.get("ID", ""): each.text or "" for each in self.root.iterfind(path)}


def title_of(item: Element) -> str:
    return " ".join((item.findtext("Title") or "").split())


def children_of(item: Element) -> list[Element]:
    return item.findall("Children/BinderItem")


def is_compiled(item: Element) -> bool:
    """Whether “Include in Compile” is ticked. It says nothing about what is under the item."""
    return item.findtext("MetaData/IncludeInCompile") == "Yes"
