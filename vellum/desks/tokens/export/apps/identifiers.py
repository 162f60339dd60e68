"""Names that are legal in Swift, in Kotlin and as Android resources."""

from vellum.desks.tokens.export.sheet import TokenSheet
from vellum.desks.tokens.export.themes import Modifier, ThemeSet
from vellum.desks.tokens.model import Token
from vellum.desks.tokens.names import camel, kebab, spelled

# The words that Swift, Kotlin or Java reserve, and the members that their objects already have.
_RESERVED_WORDS = """
    abstract as assert associatedtype await boolean break byte case catch char class const continue
    default defer deinit do double else enum extends extension fallthrough false fileprivate final
    finally float for fun func goto guard if implements import in init inout instanceof int
    interface internal is let long native new nil null object open operator package precedencegroup
    private protected protocol public repeat rethrows return self short static strictfp struct
    subscript super switch synchronized this throw throws transient true try typealias typeof val
    var void volatile when where while hashValue rawValue choice _
"""
RESERVED = frozenset(_RESERVED_WORDS.split())


def identifier(name: str) -> str:
    """Makes a name legal in Swift, Kotlin and Java, and as an Android resource."""
    legal = "".join(char if char.isascii() else f"u{ord(char):x}" for char in name)
    if not legal[0].isalpha():
        legal = f"token{legal}"
    legal = legal[0].lower() + legal[1:]
    return f"{legal}_" if legal in RESERVED else legal


def member_name(name: str) -> str:
    """The identifier for a name in kebab case."""
    return identifier(camel(name))


def type_name(name: str) -> str:
    """The name of a type, such as `DsTokens` for `ds-tokens`."""
    legal = member_name(name).rstrip("_")
    return legal[0].upper() + legal[1:]


def container(themes: ThemeSet) -> str:
    """The name, in kebab case, of the type that holds the tokens."""
    return kebab(f"{themes.options.prefix}.tokens")


def choice_type(modifier: Modifier) -> str:
    return type_name(f"{modifier.name}-choice")


def property_name(sheet: TokenSheet, token: Token, member: str) -> str:
    """A token's name in Swift and Kotlin, where the prefix goes on the type instead."""
    if sheet.options.naming == "path":
        return identifier(_as_path(sheet.path(token), member))
    return member_name(kebab(sheet.path(token)) + member)


def resource_name(sheet: TokenSheet, token: Token, member: str) -> str:
    """A token's name as an Android resource."""
    path = ".".join(filter(None, (sheet.options.prefix, sheet.path(token))))
    if sheet.options.naming == "path":
        return identifier(_as_path(path, member))
    return identifier((kebab(path) + member).replace("-", "_"))


def _as_path(path: str, member: str) -> str:
    return (spelled(path, "path") + (f"--{member}" if member else "")).replace("-", "_")
