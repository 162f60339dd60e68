"""The console entry. A host runs `vellum hook` on every tool call, so that skips the CLI."""

import gc
import sys


def run() -> None:
    if sys.argv[1:] == ["hook"]:
        from vellum.hooks.entry import serve

        gc.disable()  # The process is over in a moment.
        sys.exit(serve(_is_personal))
    from vellum.cli import main

    main.run()


def _is_personal(argv: list[str]) -> bool:
    from vellum.cli.commands.hooks import is_personal

    return is_personal(argv)


if __name__ == "__main__":
    run()
