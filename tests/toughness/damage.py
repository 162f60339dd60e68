"""Ways to damage one file: its bytes, its lines, the type of one value, or what it is on disk."""

import json
import os
import re
import shutil
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ODD_TEXT = (
    *"\0\x1b\x0c\x85\u2028\u00a0\u200b\ufeff\u202e\u0301\t\r²٣İßǅ𝟘😀漢",
    *"\\\"'`*_#%&!|<>[]{}():,-–—=@?~$/.0",
    *("\n", "\n\n", "\n---\n", "\n...\n", "\n```\n", "\n# ", "\n> ", "\n- ", "\n    ", "\n| a |\n"),
    *("<!--", "-->", "%%", "[^1]", "\n[^1]: ", "[[", "]]", "![a](b)", "[a](", "<i>", "&#0;"),
    *("&#xD800;", "\\ud800", "\\u0000", "../", "{0}", "%s", "[/]", "9" * 5000, "x" * 300),
)
ODD_JSON = (
    *(None, True, False, 0, -1, 1.5, 10**30, 1e308, 1e-308, "", " ", "x", "²", "-1", "1e999"),
    *("\ud800", "\0", "a\nb", "..", "../x", "/", ".", "x" * 300, "9" * 5000, "{a}", "{}"),
    *([], [[]], [None], [1, "x"], [{}], ["\ud800"], {}, {"": None}, {"a": {"b": []}}),
)
ODD_YAML = (
    *("", "null", "true", "0", "-1", "1.5", "999999999", "9" * 5000, "²", "٣", "x" * 300, "' '"),
    *("[]", "[[]]", "[null]", "[[a], {b: c}]", "{}", "{a: b}", "{a: [b]}", "[{}]", "[{a: null}]"),
    *('"\\ud800"', '"\\0"', '"a\\nb"', '["\\ud800"]', '{"\\ud800": a}', "..", "../x", "/", "."),
    *("#x", "a #x", "|", "|\n  a\n  b", "&a [*a]", "!!binary x", "0000-00-00", "9999-12-31", "~x"),
)
ODD_TOML = (
    *("0", "-1", "inf", "nan", "1e308", "9" * 5000, "true", '""', '"x"', '"²"', '"\\u0000"', '"["'),
    *("[]", "[[]]", "[1]", "[0, 0]", "[nan, inf]", '["", ""]', "{}", "{a = 1}", "2027-01-01"),
)
ODD_NAMES = ("{} copy", "{}.bak", ".{}.icloud", " {}", "é{}", "a\nb{}", "[x]{}", "²{}", "\udce9{}")


def damage(path, chance):
    """Damages the file in a way that `chance` picks, and says how."""
    ways = [_cut, _insert, _insert, _insert, _replace_word, _shuffle_lines, _recode, _displace]
    has_fields = re.search(rb"(?m)^[\w-]+:", path.read_bytes())
    ways += {
        ".json": [_retype_json] * 12,
        ".jsonl": [_retype_json_line] * 8,
        ".toml": [_retype_toml] * 8,
        ".docx": [_damage_member] * 60,
        ".epub": [_damage_member] * 60,
        **dict.fromkeys((".xml", ".xhtml", ".opf", ".rels"), [_retag] * 12),
    }.get(path.suffix, [_retype_yaml] * 8 if has_fields else [])
    way = chance.choice(ways)
    return f"{way.__name__[1:]} {way(path, chance)!a:.200}"


def _edit(path, start, end, new):
    text = _text(path)
    path.write_bytes(f"{text[:start]}{new}{text[end:]}".encode(errors="surrogateescape"))
    return text[max(start - 20, 0) : start], new


def _text(path):
    return path.read_bytes().decode(errors="surrogateescape")


def _somewhere(path, chance):
    """Most of a file's structure is near its top."""
    size = len(_text(path))
    return chance.randint(0, chance.choice((size, min(size, 400))))


def _cut(path, chance):
    start = _somewhere(path, chance)
    return _edit(path, start, start + chance.choice((1, 5, 40, 1 << 30)), "")


def _insert(path, chance):
    start = _somewhere(path, chance)
    return _edit(path, start, start, "".join(chance.choices(ODD_TEXT, k=chance.randint(1, 4))))


def _replace_one(path, chance, pattern, choices):
    found = list(re.finditer(pattern, _text(path)))
    return _edit(path, *chance.choice(found).span(1), chance.choice(choices)) if found else None


def _replace_word(path, chance):
    return _replace_one(path, chance, chance.choice((r"(\w+)", r"(\d+)")), ODD_TEXT)


def _retype_yaml(path, chance):
    pattern = chance.choice((r"(?m)^[ -]*[\w-]+: ?(.*)", r"(?m)^[\w-]+: ?(.*(?:\n[ -] .*)*)"))
    pattern = chance.choice((pattern, pattern, r"[{,] ?\w+: (\[[^]]*\]|[^,}]*)"))
    return _replace_one(path, chance, pattern, ODD_YAML)


def _retype_toml(path, chance):
    return _replace_one(path, chance, r"(?m)^[\w.-]+ = (.*)", ODD_TOML)


def _retag(path, chance):
    """An attribute's value, or a whole element, is swapped or dropped."""
    if chance.random() < 0.5:
        return _replace_one(
            path, chance, r'="([^"]*)"', ("", "0", "-1", "x", "²", "9" * 30, "#", "..")
        )
    element = r"(?=(<([\w:]+)(?: [^<>]*)?(?:/>|>.{0,600}?</\2>)))"
    others = [found[1] for found in re.finditer(element, _text(path))]
    return _replace_one(path, chance, element, [*others, *[""] * len(others)])


def _damage_member(path, chance):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(members))
    with TemporaryDirectory() as folder:
        copy = Path(folder, "inner", Path(name).name)
        copy.parent.mkdir()
        copy.write_bytes(members.pop(name))
        how = damage(copy, chance)
        members |= {name: copy.read_bytes()} if copy.is_file() else {}
    with ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)
    return name, how


def retyped(value, chance):
    """A copy of some JSON, with one member swapped for a value of any type, renamed or dropped."""
    top = [deepcopy(value)]
    places, pending = [], [top]
    while pending:
        holder = pending.pop()
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            pending += [holder[key]] if isinstance(holder[key], dict | list) else []
    holder, key = chance.choice(places)
    donor, member = chance.choice(places)
    odd = chance.choice((chance.choice(ODD_JSON), chance.choice((deepcopy(donor[member]), member))))
    if isinstance(holder, dict) and chance.random() < 0.25:
        dropped = holder.pop(key)
        holder |= {odd: dropped} if isinstance(odd, str) else {}
    else:
        holder[key] = odd
    return top[0], (key, odd)


def _retype_json(path, chance):
    value, how = retyped(json.loads(path.read_bytes()), chance)
    path.write_text(json.dumps(value, indent=2))
    return how


def _retype_json_line(path, chance):
    lines = path.read_bytes().splitlines()
    index = chance.randrange(len(lines))
    value, how = retyped(json.loads(lines[index]), chance)
    lines[index] = json.dumps(value).encode()
    path.write_bytes(b"\n".join(lines) + b"\n")
    return index, how


def _shuffle_lines(path, chance):
    lines = path.read_bytes().split(b"\n")
    source, target = (chance.randrange(min(len(lines), chance.choice((15, 999)))) for _ in "ab")
    line = lines[source] if chance.random() < 0.3 else lines.pop(source)
    lines[target:target] = [line] * chance.randint(0, 1)
    path.write_bytes(b"\n".join(lines))
    return source, target


def _recode(path, chance):
    encoding = chance.choice(("utf-16", "utf-16-be", "utf-32", "mac-roman", "utf-8-sig", "cp1252"))
    data = _text(path).encode(encoding, "replace")
    path.write_bytes(data[: len(data) - chance.randint(0, 1)])
    return encoding


def _displace(path, chance):
    """The file, or its folder, is gone, has a twin, or is something else."""
    how = chance.choice(("gone", "empty", "folder", "file for folder", "twin", "twin", "loop"))
    if how == "twin":
        name = chance.choice(ODD_NAMES).format(path.name)
        try:
            shutil.copy(path, path.with_name(name))
        except (OSError, UnicodeError):  # Not every disk takes every name.
            return None
        return name
    path.unlink()
    if how == "empty":
        path.touch()
    elif how == "folder":
        path.mkdir()
    elif how == "loop" and os.name == "posix":
        path.symlink_to(path.name)
    elif how == "file for folder" and not any(p.is_dir() for p in path.parent.iterdir()):
        shutil.rmtree(path.parent)
        path.parent.touch()
    return how
