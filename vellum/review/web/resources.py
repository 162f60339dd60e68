"""Reads the markup, styles and scripts that a page is put together from."""

from importlib.resources import files


def resource(package: str, name: str) -> str:
    """The text of a file that is shipped in a package."""
    return files(package).joinpath(*name.split("/")).read_text(encoding="utf-8")


def head_script() -> str:
    """The script that keeps a person's work. It needs `data-packet` on the page's root."""
    return f'"use strict";\n{resource(__package__, "store.js")}'


def body_script(package: str, *names: str) -> str:
    """The shared scripts, then a page's own, from the `script` folder of its package."""
    shared = (resource(__package__, name) for name in ("shell.js", "sending.js"))
    own = (resource(package, f"script/{name}.js") for name in names)
    return "\n".join(('"use strict";', *shared, *own))
