"""The one rule for which of a tree's nodes are parts, which chapters and which scenes.

What the project says comes first, then what a node is called, then what its neighbours and its
children are called, and last its shape and size. All that lies under a chapter is its scenes.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import mean, median

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.projects.tree import Level, Node
from vellum.desks.book.prose.headings import Heading, Rank, read_heading

LONGEST_EPIGRAPH = 200
"""More words than this under a part's name are a chapter of their own."""
_LONG_CHAPTER = 12_000
_SHORT_CHAPTER = 1_200

_MERE_FOLDERS = ("chapters", "manuscript", "draft", "scenes", "mainmatter", "body")
_MATTER_FOLDERS = {"frontmatter": Level.FRONT, "backmatter": Level.BACK, "endmatter": Level.BACK}
_PAGE = regex(
    r"cover|half-title|title(-page)?|first-page-header|copyright-page|blank-page|about(-(the|this)-book)?"
    r"|(also|other-books|books)-by(-.*)?|content-warnings?"
)
_SCENE = regex(r"(?i)(?:scene|sc\.?|scène|szene|escena|cena|scena|сцена)\s*[\d.]+[a-z]?\b")
# `Chapter 3: Scene 2`, `ch3 s2` or `Scene 3.2`.
_SCENE_OF_CHAPTER = regex(r"(?i)ch(?:apter)?\W*(\d+)\W*s(?:c|cene)?\W*\d|scene\W*(\d+)\.\d")


def settled(nodes: list[Node], folders: Level = Level.UNSAID) -> list[Node]:
    """The top of a book, with a level on every node down to its chapters.

    `folders` is what every folder is, if the author would rather say that than have it guessed.
    """
    nodes = list(_without_mere_folders(nodes))
    while wrapper := _wrapper(nodes):
        at = nodes.index(wrapper)
        nodes[at : at + 1] = _opened(wrapper)
    if folders is not Level.UNSAID:
        _force(nodes, folders)
    return _settled(nodes)


def _force(nodes: list[Node], level: Level) -> None:
    for node in nodes:
        if node.level in (Level.FRONT, Level.BACK) or matter_folder(node.title):
            continue
        if node.children:
            node.level = level
            _force(node.children, level)
        elif node.own_words and not is_page(node):
            node.level = Level.CHAPTER


def matter_folder(title: str) -> Level | None:
    """Which matter a folder of this name holds, if any."""
    return _MATTER_FOLDERS.get(slug(title).replace("-", ""))


def is_mere_folder(node: Node) -> bool:
    """Whether it is a folder such as `chapters`, which is no division of the book."""
    return node.is_folder and slug(node.title).replace("-", "") in ("", *_MERE_FOLDERS)


def names_a_scene(title: str) -> bool:
    return bool(_SCENE.match(title))


def numbers_a_scene(heading: Heading) -> bool:
    """Whether it is such as `Chapter 1 Scene 2`, whose last words are no title for the chapter."""
    return heading.form is Rank.CHAPTER and bool(_SCENE.fullmatch(heading.title))


def is_page(node: Node) -> bool:
    """Whether it is called what a page of front or back matter is."""
    is_named = node.heading.form is Rank.MATTER or bool(_PAGE.fullmatch(slug(node.title)))
    return node.level is Level.PAGE or is_named


def _settled(nodes: list[Node]) -> list[Node]:
    nodes = _in_parts(_in_chapters(list(_grouped_by_name(nodes))))
    for node in nodes:
        if node.level is Level.UNSAID:
            node.level = _said(node)
    level = _level_of_the_rest(nodes)
    for node in nodes:
        if node.level is Level.UNSAID:
            is_chapter = not node.children or node.heading.form in (Rank.NAMED, Rank.MATTER)
            node.level = Level.CHAPTER if is_chapter else level
        if node.level is Level.PART:
            node.children = _settled(node.children)
    return nodes


def _without_mere_folders(nodes: list[Node]) -> Iterator[Node]:
    """Yields the nodes, with what a folder such as `chapters` holds in the place of it."""
    for node in nodes:
        node.children = list(_without_mere_folders(node.children))
        if is_mere_folder(node) and node.level is Level.UNSAID:
            yield from _opened(node)
        else:
            yield node


def _opened(folder: Node) -> list[Node]:
    """What a folder holds. Its own words come first, and its notes go to the first of them."""
    held, folder.children = folder.children, []
    if folder.passages:
        return [folder, *held]
    if held:
        held[0].notes[:0] = folder.notes
    return held


def _wrapper(nodes: list[Node]) -> Node | None:
    """The folder that only holds the whole book, if there is one."""
    story = [
        node
        for node in nodes
        if node.level is Level.UNSAID and not (is_page(node) or matter_folder(node.title))
    ]
    story = [node for node in story if node.children or node.words > LONGEST_EPIGRAPH]
    if len(story) != 1 or not story[0].children or story[0].heading.word:
        return None
    if any(node.level in (Level.PART, Level.CHAPTER) or _number(node) for node in nodes):
        return None
    (only,) = story
    is_deep = any(child.children or child.level is not Level.UNSAID for child in only.children)
    return only if is_deep or _said(only) is Level.PART or only.words > _LONG_CHAPTER else None


def _called(node: Node) -> Heading:
    """What its title calls it, or else what the first line of its text does."""
    first = next((passage for passage in node.passages if passage.words), None)
    said = read_heading(first.text) if first and not node.heading.word else None
    return said if said and said.word else node.heading


def _number(node: Node) -> str:
    """Its number, if it calls itself a chapter."""
    heading = _called(node)
    return heading.numeral if heading.form is Rank.CHAPTER else ""


def _said(node: Node) -> Level:
    """What its own name, or its children's, says that it is."""
    if not node.children:
        return Level.UNSAID
    if matter := matter_folder(node.title):
        return matter
    if node.heading.form is Rank.CHAPTER:
        return Level.CHAPTER
    if node.heading.form is Rank.PART:
        only_scenes = all(names_a_scene(child.title) for child in node.children)
        return Level.CHAPTER if only_scenes and node.words < _LONG_CHAPTER else Level.PART
    numbers = set(filter(None, map(_number, node.children)))
    is_told = any(child.level in (Level.PART, Level.CHAPTER) for child in node.children)
    if is_told or len(numbers) >= max(2, len(node.children) / 2):
        return Level.PART
    return Level.PART if any(child.holds_chapters for child in node.children) else Level.UNSAID


def _level_of_the_rest(nodes: list[Node]) -> Level:
    """What the folders are whose names say nothing. Neighbours are all of one kind."""
    folders = [node for node in nodes if node.children]
    levels = [node.level for node in folders]
    parts, chapters = levels.count(Level.PART), levels.count(Level.CHAPTER)
    if parts != chapters:
        return Level.PART if parts > chapters else Level.CHAPTER
    unsaid = [n for n in folders if n.level is Level.UNSAID and n.heading.form is not Rank.NAMED]
    held = [child for node in unsaid for child in node.children]
    if not held or 2 * sum(names_a_scene(child.title) for child in held) > len(held):
        return Level.CHAPTER
    if 2 * sum(bool(child.children) or child.is_folder for child in held) >= len(held):
        return Level.PART
    size = mean(node.words for node in unsaid)
    holds_long_texts = median(child.words for child in held) >= _SHORT_CHAPTER
    is_part = size > _LONG_CHAPTER * (1 if holds_long_texts else 2)
    return Level.PART if is_part and len(held) > len(unsaid) else Level.CHAPTER


def _grouped_by_name(nodes: list[Node]) -> Iterator[Node]:
    """Yields the nodes, with a chapter around each row such as `Scene 3.1`, `Scene 3.2`."""

    def chapter_of(node: Node) -> str:
        is_told = node.children or node.level is Level.CHAPTER
        match = None if is_told else _SCENE_OF_CHAPTER.match(node.title)
        return re.sub(r"^0+(?=\d)", "", match[1] or match[2]) if match else ""

    last = None
    for number, row in groupby(nodes, key=chapter_of):
        scenes = list(row)
        if number and not (last and _number(last) == number):
            scenes = [Node(f"Chapter {number}", children=scenes, level=Level.CHAPTER)]
        elif number:
            for scene in scenes:
                scene.level = Level.SCENE
        last = scenes[-1]
        yield from scenes


def _in_chapters(nodes: list[Node]) -> list[Node]:
    """Puts under a chapter the scenes that follow it in a flat list."""
    kept: list[Node] = []
    chapter = None
    is_bare = False
    for node in nodes:
        is_unsaid = node.level is Level.UNSAID and not (node.children or node.is_folder)
        is_plain = is_unsaid and not (_called(node).word or is_page(node))
        is_named_so = is_unsaid and names_a_scene(node.title)
        if chapter and (node.level is Level.SCENE or is_named_so or (is_bare and is_plain)):
            chapter.children.append(node)
            continue
        kept.append(node)
        is_chapter = node.level is Level.CHAPTER or bool(_number(node))
        chapter = node if is_chapter else None
        is_bare = not (node.children or node.own_words or node.is_file_name)
    return kept


def _in_parts(nodes: list[Node]) -> list[Node]:
    """Puts under a part's name the chapters that follow it in a flat list."""
    kept: list[Node] = []
    part = None
    last = max((at for at, node in enumerate(nodes) if not _stands_apart(node)), default=0)
    called = [n.level is Level.UNSAID and _called(n).form is Rank.PART for n in nodes]
    # Parts with nothing between them are the book's text, and no headings over it.
    are_headings = not any(this and after for this, after in pairwise([*called, True]))
    for at, (node, is_called) in enumerate(zip(nodes, called, strict=True)):
        is_bare = is_called and are_headings and node.own_words <= LONGEST_EPIGRAPH
        if not node.children and (node.level is Level.PART or is_bare):
            part = node
            part.level = Level.PART
        elif node.level is Level.PART or is_called or at > last:
            part = None
        elif part:
            part.children.append(node)
            continue
        kept.append(node)
    return kept


def _stands_apart(node: Node) -> bool:
    """Whether it would be in no part if it ended the book, as an epilogue is not."""
    is_matter = is_page(node) or node.level is Level.BACK or bool(matter_folder(node.title))
    return is_matter or node.heading.form is Rank.NAMED
