"""The kinds of markup that vellum knows by sight but cannot set, and what to type for each.

Each pattern is narrow, since stories hold brackets, braces and backslashes of their own.
"""

import re
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.foreign.attributes import ATTRIBUTES


class Stranger(NamedTuple):
    """One kind of markup."""

    name: str
    fix: str
    sign: str = ""
    """Every match holds this, which is far quicker to look for."""
    pattern: re.Pattern[str] = regex("(?!)")
    may_be_private: bool = False
    """It may be, or may enclose, a note that no reader should see."""


def _pattern(verbose: str) -> re.Pattern[str]:
    return regex(verbose, re.VERBOSE | re.MULTILINE)


_AS_COMMENT = "If it is a note to yourself, put it in `<!-- -->`."
_AS_QUOTATION = "To set words off, begin each line with `> `."
_ELEMENTS = """
    a | abbr | address | article | aside | audio | b | big | blockquote | body | br | caption
  | center | cite | code | dd | del | details | div | dl | dt | em | figcaption | figure | font
  | footer | h[1-6] | head | header | hr | html | i | iframe | img | ins | kbd | li | link | mark
  | meta | nav | ol | p | pre | q | s | script | section | small | span | strike | strong | style
  | sub | summary | sup | svg | table | tbody | td | th | thead | title | tr | tt | u | ul | video
"""
_PRIVATE_WORD = "(?i:comment|note|todo|hidden|private|draft|deletion|display:[ ]*none)"

A_CALLOUT = Stranger(
    "a callout",
    f"{_AS_COMMENT} If it is story, take out its `[!…]`.",
    may_be_private=True,
)
A_TAG = Stranger("a tag", "Put it in `<!-- -->`, or under `tags` in the frontmatter.")

STRANGERS = (
    Stranger(
        "another program's comment",
        "Put it in `<!-- -->`.",
        "{",
        _pattern(r"\{::comment\} | \{%-?[ ]*comment[ ]*-?%\} | \{\#[ ][^{}]{1,2000}+(?<=\#)\}"),
        may_be_private=True,
    ),
    Stranger(
        "another program's comment",
        "Put it in `<!-- -->`.",
        "]:",
        _pattern(r"""^ \[ [^][\n]{0,40} \] : [ ]* (?: \# | <> ) [ ]+ [("'] .*"""),
        may_be_private=True,
    ),
    Stranger(
        "a Dataview field",
        "Move it to the frontmatter, or put it in `<!-- -->`.",
        "::",
        _pattern(
            r"""
              ^ (?: -[ ] )? [^\W\d] [\w-]{0,30} :: [ ] (?! .*:: ) .+
            | \[ [^\W\d] [\w-]{0,30} :: [ ] [^][\n]{1,200} \]
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "a task", _AS_COMMENT, "[", _pattern(r"- (?<! [^\n\t ]- ) [ ] \[ [ x] \] [ ] .+"), True
    ),
    Stranger(
        "a tracked change in CriticMarkup",
        "Keep the words that you want, and take out the rest and the marks.",
        "{",
        _pattern(r"\{ (\+\+|--|~~|==) [^{}]{1,2000}? \1 \}"),
    ),
    Stranger(
        "a div that is of an unknown kind, or is not closed",
        f"{_AS_QUOTATION} {_AS_COMMENT}",
        ":::",
        _pattern(
            r"""
            ^ [> \t]* :{3,}+ [ ]* (?: \{ [^{}\n]* \} | [a-z] [\w-]* (?= [ :\0]* $ ) )
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "markup that may hide a note",
        f"{_AS_COMMENT} If it is story, take the markup out.",
        "{",
        _pattern(rf"(?= \{{ [^{{}}\n]{{0,200}}? {_PRIVATE_WORD} ) (?<! :[ ] ) {ATTRIBUTES}"),
        may_be_private=True,
    ),
    Stranger(
        "markup that may hide a note",
        f"{_AS_COMMENT} If it is story, take the markup out.",
        "<",
        _pattern(rf"<(?:div|span|p|aside) [ ] (?= [^<>]*= ) [^<>]*? {_PRIVATE_WORD} [^<>]*>"),
        may_be_private=True,
    ),
    Stranger(
        "a class or attribute that vellum does not know",
        "Take it out, with any brackets around its words. Type `*italics*` or `**bold**`.",
        "{",
        _pattern(
            rf"""
            (?! (?<= \] ) \{{\.smallcaps\}} | \{{-\}} | \{{ [^{{}}\n]{{0,200}}? {_PRIVATE_WORD} )
            (?<! :[ ] ) (?<! [:{{] ) {ATTRIBUTES}
            """
        ),
    ),
    Stranger(
        "a directive of kramdown, Leanpub or pandoc",
        f"Take it out. {_AS_QUOTATION}",
        "{",
        _pattern(
            r"""
              \{: (?: toc | :(?!comment)[a-z]+ [^{}\n]* | /[a-z]* ) \}
            | ^ \{ /? (?: aside | blurb | blockquote ) (?: , [^{}\n]* )? \}
            | \{= [a-z]+ \}
            """
        ),
    ),
    Stranger(
        "a Leanpub aside", _AS_QUOTATION, ">", _pattern(r"> (?<= ^[ABCDEITWX]> ) (?=[ ]) .{0,40}")
    ),
    Stranger(
        "a template's tag",
        "Type the words that it stands for, or take it out.",
        "{",
        _pattern(
            r"""
              \{\{ [ ]* (?: [<%\#/] [ ]* [a-z] [^{}\n]* | TOC
                          | [a-z_] [\w.-]* (?: [ ]* [:|(] [^{}\n]* )? ) [ ]* \}\}
            | \{% (?! -?[ ]*comment ) [^{}\n]+ %\}
            """
        ),
    ),
    Stranger(
        "a template's tag",
        "Type the words that it stands for, or take it out.",
        "<",
        _pattern(r"<% [^<>\n]{1,300} %> | <\$ [A-Za-z] [^<>\n]{0,60} > | <\? (?: php | xml ) \b"),
    ),
    Stranger(
        "HTML that vellum cannot set",
        f"Take the tags out. {_AS_QUOTATION} Type `*italics*` or `**bold**`.",
        "<",
        _pattern(
            rf"""
              < (?! (?: div | span | p | aside ) [ ] [^<>]*? {_PRIVATE_WORD} )
                (?i: {_ELEMENTS} ) \s+ [\w:-]+ = [^<>]{{1,600}} >
            | < (?: p | div | span | hr | blockquote | center | li | h[1-6] ) [ ]? /? >
            | </ (?! (?i: a | b | del | em | i | s | strong | su[bp] | u ) > ) (?: {_ELEMENTS} ) >
            | <! (?i: DOCTYPE | \[CDATA )
            """
        ),
    ),
    Stranger(
        "LaTeX",
        "Take it out. Type `* * *` for a scene break, and `^[words]` for a footnote.",
        "\\",
        _pattern(
            r"""
              \\ [A-Za-z]{2,}+ \*? (?: \[ [^][\n]* \] )? (?: \{ [^{}\n]{0,80} \}? )+
            | \\ (?<= ^\\ ) [a-z]{3,}+ (?= [ \t\0]* $ )
            | \\ (?<! [\w:]\\ )
              (?: (?:big|med|small)skip | newline | linebreak | [hv]fill | q?quad | par | item
                | text[a-z]+ | (?i:large|huge) | normalsize | itshape | bfseries | scshape | LaTeX
              ) (?! [\w\\] )
            """
        ),
    ),
    Stranger(
        "a formula in LaTeX",
        "Type it in ordinary characters, with `<sup>` and `<sub>`, or make it a picture.",
        "$",
        _pattern(r"\$\$ (?<! \$\$\$ ) (?= [^$]{0,500}? [=^_\\] ) [^$]{1,1000} \$\$ (?! \$ )"),
    ),
    Stranger(
        "a picture's data",
        "Save the picture in manuscript/pictures/, and type `![](its-name.png)`.",
        ";base64,",
        _pattern(r"data:image/ [\w.+-]+ ;base64,"),
    ),
    Stranger(
        "a fence around something other than verse",
        "For verse or a screen's text, type three backticks alone. Otherwise take it all out.",
        "```",
        _pattern(
            r"""
            ^ [ \t]* `{3,}+
            (?: (?: dataview(?:js)? | mermaid | query | tasks | toc | base | comment ) [ \t]* $
              | \w*+ [ \t]*+ [^`\s\0] [^`\n]* $
            )
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "a fence of tildes",
        "For verse or a screen's text, type three backticks above and below it.",
        "~",
        _pattern(r"^ ~{3,}+ (?: [a-z]+ | [ ]? \{ [^{}\n]* \} ) [ \t]* $"),
    ),
    Stranger(
        "a table's rule, with no header above it",
        "Give each row its own line, with the header directly above the rule.",
        "|",
        _pattern(r"\| [ ]? :? -{3,}+ :? [ ]? \| (?: [ ]? :? -{3,}+ :? [ ]? \| )+"),
    ),
    Stranger(
        "a block's id",
        "Take it out, or give it a digit, as in `^scene-1`, which is never printed.",
        "^",
        _pattern(r"""\^ (?<= [.!?”"*][ ]\^ ) (?! this \b ) [a-z] [\w-]{2,60} (?= [ \t\0]* $ )"""),
    ),
    Stranger(
        "a heading with no space after its `#`",
        "Put a space there.",
        "#",
        _pattern(
            r"""
            \# (?<= ^\# ) (?: \#{1,5} [^\W_] [^\#\n]* $ | (?: Chapter | Part | Book ) [ ] \w+ )
            """
        ),
    ),
)
