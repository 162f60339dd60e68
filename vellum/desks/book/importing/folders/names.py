"""What the name of a file or a folder says that it is for."""

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.folders.chapter_files import heading_from_name, is_numbered
from vellum.desks.book.importing.projects.levels import is_page, matter_folder
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.model.folders import is_authors_note

BOOK_FOLDERS = (
    *("manuscript", "chapters", "chapitres", "kapitel", "capitulos", "capitoli", "正文", "章节"),
    *("novel", "book", "story", "draft", "posts", "text", "content", "src", "source", "drafts"),
)
"""Where a book is kept beside other things, the likeliest first."""
OPEN_THE_BOOK = ("about", "title", "title-page", "index")

_PAPERWORK = regex(
    r"(?i)(?:read[-_ ]?me|licen[cs]e|unlicense|copying|change[-_ ]?log|contributing|contributors"
    r"|lies[-_ ]?mich|lisez[-_ ]?moi|l[eé][ea]me|leia[-_ ]?me|leggimi|lees[-_ ]?mij|lizenz|licencia"
    r"|code[-_]of[-_]conduct|copilot-instructions|requirements|robots|cmakelists|metadata|config"
    r"|word[-_ ]?counts?)(?:[-_.][a-z]{2}(?:[-_][a-z]{2})?|[-_.](?:cc|mit)[-\w.]*)?(?:\.\w+)?"
)
# In any other letters, these could be the titles of chapters.
_IN_CAPITALS = regex(
    r"(?:CLAUDE|AGENTS?|GEMINI|QWEN|CODEX|WARP|SKILL|CONVENTIONS|SECURITY|NOTICE|AUTHORS|CHANGES"
    r"|INSTALL|ROADMAP|SUMMARY)(?:\.local)?\.(?:md|txt)"
)
_NOTE_WORDS = regex(
    r"outlines?|notes?|characters|chars|synops[ie]s|ideas?|plot|plotpoints|timeline|worldbuilding"
    r"|research|todo|brainstorm(?:ing)?|beats|beatsheet|bible|blurb|pitch|logline|premise|scratch"
    r"|scratchpad|templates?|styleguide|guide|prompts?|summary|summaries|planning|toc|contents"
    r"|profiles?|sheets?|lore|locations|settings|themes|feedback|outtakes|snippets|continuity"
    r"|personnages|personajes|personagens|figuren|notizen|notas|大纲|设定|人物|角色"
    r"|recherchen?|recherches|charaktere|gliederung|ideen|expos[eé]|zeitleiste|id[eé]es|brouillons"
    r"|investigaci[oó]n|apuntes|pesquisas?|anota[cç][oõ]es|ricerche|appunti|personaggi|scaletta"
    r"|notities|aantekeningen|personages|notatki|заметки|персонажи|черновики|资料|笔记|資料|メモ"
)
_NOTE_PHRASES = regex(
    r"(?:character|cast|name|scene|chapter)-(?:list|arcs?|bios?|plan)|world-building|to-do"
    r"|table-of-contents|(?:cut|deleted|unused)-(?:bits|scenes|text|chapters)|query-letter"
)
_QUALIFIERS = regex(
    r"\d+|v\d+|ch\d*|chapter\d*|scene|part|act|book|novel|story|series|character|world|style|beat"
    r"|writing|revision|editing|draft|main|master|full|detailed|rough|old|new|my|misc|list|points"
    r"|and|general|voice"
)
_ASIDE_FOLDERS = regex(
    r"archived?|archives|old|backups?|trash|cuts?|deleted|unused|scraps|references?|world|places"
    r"|build|dist|out|output|exports?|compiled|site|public|target|assets|images|img|scripts|tools"
    r"|layouts|includes|theme|vendor|venv|reviews|plans?|meta|wiki|kb|work|agents|skills|private"
    r"|archiv|alt|papierkorb|vorlagen|orte|corbeille|lieux|papelera|lugares|daily-notes"
    r"|(?:old|previous|earlier)-(?:drafts?|versions?|chapters)"
)


def is_paperwork(name: str) -> bool:
    """Whether a file is a README, a licence, an agent's instructions or the like."""
    return bool(is_authors_note(name) or _PAPERWORK.fullmatch(name) or _IN_CAPITALS.fullmatch(name))


def is_notes(stem: str) -> bool:
    """Whether a name says only that it is notes. `The Outline` says more than that."""
    name = slug(stem)
    words = [word for word in name.split("-") if not _QUALIFIERS.fullmatch(word)]
    are_all_notes = bool(words) and all(_NOTE_WORDS.fullmatch(word) for word in words)
    return are_all_notes or bool(_NOTE_PHRASES.fullmatch(name.lstrip("0123456789-")))


def is_set_aside(folder: str) -> bool:
    """Whether a folder is for notes, old drafts, tools or built files."""
    if folder[:1].isdigit() and not folder.startswith(("00", "99")):
        return is_notes(folder) and slug(heading_from_name(folder)) != "plot"
    is_called = names_a_division(folder) and is_numbered(folder) and not folder[0].isdigit()
    name = slug(heading_from_name(folder))
    return not is_called and (is_notes(folder) or bool(_ASIDE_FOLDERS.fullmatch(name)))


def names_a_division(stem: str) -> bool:
    """Whether a name is that of a chapter, a part, a prologue, or front or back matter."""
    node = Node(heading_from_name(stem))
    return bool(
        is_numbered(stem) or node.heading.word or is_page(node) or matter_folder(node.title)
    )
