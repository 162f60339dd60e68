"""The kinds of unknown markup that may hold a note which no reader should see."""

from vellum.desks.book.prose.foreign.attributes import ATTRIBUTES
from vellum.desks.book.prose.foreign.stranger import (
    AS_COMMENT,
    AS_QUOTATION,
    PRIVATE_WORD,
    Stranger,
    verbose,
)

A_CALLOUT = Stranger(
    "a callout",
    f"{AS_COMMENT} If it is story, take out its `[!…]`.",
    may_be_private=True,
)

# By a sign that each holds. Some stories frame a machine's speech as `// I see you //`.
_COMMENTS = {
    "//": r"^ // [ ]? (?! .* // ) [^\W_] .*",
    "/*": r"/\* [ \n] [^*]{1,2000}+ \*/",
    "%": r"^ % [ ]? [^\W\d_] .*",
    "!!!": r"""^ !!! [ ] [a-z]+ (?: [ ] " .* )? [ \t]* $""",
    "++": r"^ \+\+ [ ] [^+\n]+ [ ] \+\+ [ \t]* $",
    "#+": r"^ \#\+ [A-Za-z_]{3,} .*",
}

PRIVATE_STRANGERS = (
    Stranger(
        "another program's comment",
        "Put it in `<!-- -->`.",
        "{",
        verbose(r"\{::comment\} | \{%-?[ ]*comment[ ]*-?%\} | \{\#[ ][^{}]{1,2000}+(?<=\#)\}"),
        may_be_private=True,
    ),
    Stranger(
        "another program's comment",
        "Put it in `<!-- -->`.",
        "]:",
        verbose(r"""^ \[ [^][\n]{0,40} \] : [ ]* (?: \# | <> ) [ ]+ [("'] .*"""),
        may_be_private=True,
    ),
    *(
        Stranger("another program's comment", AS_COMMENT, sign, verbose(pattern), True)
        for sign, pattern in _COMMENTS.items()
    ),
    Stranger(
        "a tag of novelWriter's",
        "Move it to the frontmatter, or put it in `<!-- -->`.",
        "@",
        verbose(r"^ @ (?: pov | char | mention | focus | plot | time | location | tag ) : [ ] .+"),
        may_be_private=True,
    ),
    Stranger(
        "a Dataview field",
        "Move it to the frontmatter, or put it in `<!-- -->`.",
        "::",
        verbose(
            r"""
              ^ (?: -[ ] )? [^\W\d] [\w-]{0,30} :: [ ] (?! .*:: ) .+
            | \[ [^\W\d] [\w-]{0,30} :: [ ] [^][\n]{1,200} \]
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "a task",
        AS_COMMENT,
        "[",
        verbose(r"- (?<! [^\n\t ]- ) [ ] \[ [ x] \] [ ] .+"),
        may_be_private=True,
    ),
    Stranger(
        "a div that is of an unknown kind, or is not closed",
        f"{AS_QUOTATION} {AS_COMMENT}",
        ":::",
        verbose(
            r"""
            ^ [> \t]* :{3,}+ [ ]* (?: \{ [^{}\n]* \} | [a-z] [\w-]* (?= [ :\0]* $ ) )
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "markup that may hide a note",
        f"{AS_COMMENT} If it is story, take the markup out.",
        "{",
        verbose(rf"(?= \{{ [^{{}}\n]{{0,200}}? {PRIVATE_WORD} ) (?<! :[ ] ) {ATTRIBUTES}"),
        may_be_private=True,
    ),
    Stranger(
        "markup that may hide a note",
        f"{AS_COMMENT} If it is story, take the markup out.",
        "<",
        verbose(
            rf"""
            <(?:div|span|p|aside) [ ] (?= [^<>]*= | hidden [ ]? > ) [^<>]*? {PRIVATE_WORD} [^<>]*>
            """
        ),
        may_be_private=True,
    ),
    Stranger(
        "a fence around something other than verse",
        "For verse or a screen's text, type three backticks alone. Otherwise take it all out.",
        "```",
        verbose(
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
        "a comment whose marks are mistyped",
        "Open it with `<!--`, and close it with `-->`.",
        "<",
        verbose(r"< (?: !-(?!-) | [ ]!-- | --(?=[ ]?\w) ) [^<>]{1,2000}+ (?<= - ) >"),
        may_be_private=True,
    ),
    Stranger(
        "frontmatter in TOML",
        "Take it out. Give a `title` between the `---` lines at the top of the file.",
        "+++",
        verbose(r"^ \+\+\+ \s+ [\w-]+ [ ]? = .*"),
        may_be_private=True,
    ),
)
