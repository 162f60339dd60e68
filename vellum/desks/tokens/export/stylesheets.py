"""CSS custom properties, a Tailwind theme and Sass variables."""

from collections.abc import Callable, Iterator, Mapping

from vellum.desks.tokens.csstext import sass_text
from vellum.desks.tokens.export.cascade import Cascade, CssRule
from vellum.desks.tokens.export.comments import comment_for
from vellum.desks.tokens.export.sheet import Naming, TokenSheet, Variable
from vellum.desks.tokens.export.themes import Choice, ThemeSet


class _Table:
    """Each variable's CSS in each theme, and its comment."""

    def __init__(self, themes: ThemeSet, naming: Callable[[TokenSheet], Naming]) -> None:
        self.themes = themes
        self.texts: dict[str, dict[Choice, str]] = {}
        self.comments: dict[str, str] = {}
        self.variables: dict[Choice, dict[str, Variable]] = {}
        latest: dict[str, tuple[object, str]] = {}
        # The default theme gives the order, and the comments.
        for choice in dict.fromkeys((themes.default_choice, *themes.sheets)):
            sheet = themes.sheets[choice]
            name_of = naming(sheet)
            self.variables[choice] = {each.name: each for each in sheet.variables(name_of)}
            for name, variable in self.variables[choice].items():
                if name not in self.texts:
                    self.texts[name] = {}
                    self.comments[name] = comment_for(variable)
                # Most tokens are the same in most themes, and comparing is quicker than spelling.
                source = (variable.member, variable.token.value)
                last_source, text = latest.get(name, (None, ""))
                if source != last_source:
                    text = sheet.text(variable, name_of)
                    latest[name] = (source, text)
                self.texts[name][choice] = text

    def _resolved(self, name: str) -> dict[Choice, str]:
        return {
            choice: variables[name].resolved
            for choice, variables in self.variables.items()
            if name in variables
        }

    def rules(self) -> list[CssRule]:
        if not self.themes.modifiers:
            return [CssRule([":root"], {name: texts[()] for name, texts in self.texts.items()})]
        return list(Cascade(self.themes, self.texts, self._resolved).rules())

    def move(self, name: str, new_name: str) -> None:
        """Puts a variable's values under a new name, and makes the old one an alias of that."""
        self.texts[new_name] = self.texts[name]
        self.texts[name] = dict.fromkeys(self.themes.sheets, f"var(--{new_name})")
        for variables in self.variables.values():
            if name in variables:
                variables[new_name] = variables[name]


def _lines(rule: CssRule, comments: Mapping[str, str]) -> Iterator[str]:
    indent = "  " if rule.query else ""
    if rule.query:
        yield f"@media {rule.query} {{"
    yield indent + ",\n".join(rule.selectors) + " {"
    for name, text in rule.declarations.items():
        if comments.get(name) and not rule.is_override:
            yield f"  /* {comments[name]} */"
        yield f"{indent}  --{name}: {text};"
    yield f"{indent}}}"
    if rule.query:
        yield "}"


def css(themes: ThemeSet) -> Iterator[str]:
    """The lines of a stylesheet with every theme."""
    table = _Table(themes, lambda sheet: sheet.plain_name)
    yield from (f"/* {line} */" for line in themes.stamp.lines)
    for index, rule in enumerate(table.rules()):
        if index:
            yield ""
        yield from _lines(rule, table.comments)


def tailwind(themes: ThemeSet) -> Iterator[str]:
    """The lines of a Tailwind `@theme`, and then the rules for whatever differs among themes."""
    table = _Table(themes, lambda sheet: sheet.tailwind_name)
    for name, texts in list(table.texts.items()):
        # Tailwind copies a shadow's value into its utility, where no theme could change it.
        if name.startswith("shadow-") and "--" not in name and themes.deciding(texts):
            table.move(name, f"{name}--themed")
    # A variable that the default theme lacks must be here too, or it would have no utility.
    first = {name: next(iter(texts.values())) for name, texts in table.texts.items()}
    yield from (f"/* {line} */" for line in themes.stamp.lines)
    yield from _lines(CssRule(["@theme"], first), table.comments)
    for rule in table.rules():
        if rule.selectors != [":root"] or rule.is_override:
            yield ""
            yield from _lines(rule, {})


def scss(sheet: TokenSheet) -> Iterator[str]:
    """The lines of a Sass file, with a variable for each token."""
    yield from (f"// {line}" for line in sheet.stamp.lines)
    for variable in sheet.variables(sheet.scss_name):
        if comment := comment_for(variable):
            yield f"// {comment}"
        yield f"${variable.name}: {sass_text(variable.value, variable.resolved)};"
