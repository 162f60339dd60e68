"""The kinds of unknown markup that would spoil a page, but give nothing away."""

from vellum.desks.book.prose.foreign.attributes import ATTRIBUTES
from vellum.desks.book.prose.foreign.stranger import (
    AS_QUOTATION,
    PRIVATE_WORD,
    Stranger,
    verbose,
)

_ELEMENTS = """
    a | abbr | address | article | aside | audio | b | big | blockquote | body | br | caption
  | center | cite | code | dd | del | details | div | dl | dt | em | figcaption | figure | font
  | footer | h[1-6] | head | header | hr | html | i | iframe | img | ins | kbd | li | link | mark
  | meta | nav | ol | p | pre | q | s | script | section | small | span | strike | strong | style
  | sub | summary | sup | svg | table | tbody | td | th | thead | title | tr | tt | u | ul | video
"""

A_TAG = Stranger("a tag", "Put it in `<!-- -->`, or under `tags` in the frontmatter.")

STRANGERS = (
    Stranger(
        "a tracked change in CriticMarkup",
        "Keep the words that you want, and take out the rest and the marks.",
        "{",
        verbose(r"\{ (\+\+|--|~~|==) [^{}]{1,2000}? \1 \}"),
    ),
    Stranger(
        "a class or attribute that vellum does not know",
        "Take it out, with any brackets around its words. Type `*italics*` or `**bold**`.",
        "{",
        verbose(
            rf"""
            (?! (?<= \] ) \{{\.smallcaps\}} | \{{-\}} | \{{ [^{{}}\n]{{0,200}}? {PRIVATE_WORD} )
            (?<! :[ ] ) (?<! [:{{] ) {ATTRIBUTES}
            """
        ),
    ),
    Stranger(
        "a directive of kramdown, Leanpub or pandoc",
        f"Take it out. {AS_QUOTATION}",
        "{",
        verbose(
            r"""
              \{: (?: toc | :(?!comment)[a-z]+ [^{}\n]* | /[a-z]* ) \}
            | ^ \{ /? (?: aside | blurb | blockquote ) (?: , [^{}\n]* )? \}
            | \{= [a-z]+ \}
            """
        ),
    ),
    Stranger(
        "a Leanpub aside", AS_QUOTATION, ">", verbose(r"> (?<= ^[ABCDEITWX]> ) (?=[ ]) .{0,40}")
    ),
    Stranger(
        "a template's tag",
        "Type the words that it stands for, or take it out.",
        "{",
        verbose(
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
        verbose(r"<% [^<>\n]{1,300} %> | <\$ [A-Za-z] [^<>\n]{0,60} > | <\? (?: php | xml ) \b"),
    ),
    Stranger(
        "HTML that vellum cannot set",
        f"Take the tags out. {AS_QUOTATION} Type `*italics*` or `**bold**`.",
        "<",
        verbose(
            rf"""
              < (?! (?: div | span | p | aside ) [ ] [^<>]*? {PRIVATE_WORD} )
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
        verbose(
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
        verbose(r"\$\$ (?<! \$\$\$ ) (?= [^$]{0,500}? [=^_\\] ) [^$]{1,1000} \$\$ (?! \$ )"),
    ),
    Stranger(
        "a picture's data",
        "Save the picture in manuscript/pictures/, and type `![](its-name.png)`.",
        ";base64,",
        verbose(r"data:image/ [\w.+-]+ ;base64,"),
    ),
    Stranger(
        "a fence of tildes",
        "For verse or a screen's text, type three backticks above and below it.",
        "~",
        verbose(r"^ ~{3,}+ (?: [a-z]+ | [ ]? \{ [^{}\n]* \} ) [ \t]* $"),
    ),
    Stranger(
        "a table's rule, with no header above it",
        "Give each row its own line, with the header directly above the rule.",
        "|",
        verbose(r"\| [ ]? :? -{3,}+ :? [ ]? \| (?: [ ]? :? -{3,}+ :? [ ]? \| )+"),
    ),
    Stranger(
        "a block's id",
        "Take it out, or give it a digit, as in `^scene-1`, which is never printed.",
        "^",
        verbose(r"""\^ (?<= [.!?”"*][ ]\^ ) (?! this \b ) [a-z] [\w-]{2,60} (?= [ \t\0]* $ )"""),
    ),
    Stranger(
        "a heading with no space after its `#`",
        "Put a space there.",
        "#",
        verbose(
            r"""
            \# (?<= ^\# ) (?: \#{1,5} [^\W_] [^\#\n]* $ | (?: Chapter | Part | Book ) [ ] \w+ )
            """
        ),
    ),
    Stranger(
        "a picture whose address is not given in this file",
        "Type its address in place, as in `![](../pictures/map.png)`.",
        "![",
        verbose(r"! \[ [^][]{0,300} \] \[ (?P<reference> [^][]{1,300} ) \]"),
    ),
    Stranger(
        "a request for a contents list",
        "Take it out. An export makes its own.",
        "[",
        verbose(r"\[ (?<= ^\[ ) \[? _? (?i: toc ) _? \] \]? [ \t]* $"),
    ),
    Stranger(
        "a forum's BBCode",
        "Take the tags out. Type `*italics*` or `**bold**`.",
        "[/",
        verbose(
            r"""
            \[/ (?i: [bius] | su[bp] | center | colou?r | size | font | quote | spoiler | url ) \]
            """
        ),
    ),
    Stranger(
        "a citation",
        "Type it out, or make it a footnote: `^[Smith, p. 3]`.",
        "[@",
        verbose(r"\[@ [A-Za-z]+ \d{4} [^][\n]{0,80} \]"),
    ),
    Stranger(
        "coloured text",
        "Keep the words alone.",
        "~={",
        verbose(r"~=\{ [\w\#]{1,20} \} .{1,500}? =~"),
    ),
    Stranger(
        "ruby in another notation",
        "Type `<ruby>漢字<rt>かんじ</rt></ruby>`.",
        "《",
        verbose(r"(?: [｜|] [^｜|《\n]{1,30} | [\u4e00-\u9fff] ) 《 [\u3041-\u309f]{1,30} 》"),
    ),
    Stranger("a subscript", "Type `<sub>2</sub>`.", "~", verbose(r"~ (?<= [A-Z]~ ) \d{1,3} ~")),
)
