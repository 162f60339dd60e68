"""The console entry. A host runs `vellum hook` on every tool call, so that skips the CLI."""

import gc
import sys


def run() -> None:
    """Answers a hook's event, or else runs the command line."""
    # Nearly every object lives to the end, so a short run is best without any collection.
    gc.set_threshold(500_000)
    try:
        if host_name := _calling_host(sys.argv[1:]):
            from vellum.agents.entry import serve

            sys.exit(serve(_is_personal, host_name))
        from vellum.cli import main

        main.run(_open_app)
    finally:
        gc.freeze()  # Spares the interpreter a last collection of everything.


def _calling_host(argv: list[str]) -> str | None:
    """The host's name, if these are the arguments that its shim gives."""
    if argv[:1] != ["hook"]:
        return None
    from vellum.agents.hosts.registry import DEFAULT_HOST, HOSTS

    match argv[1:]:
        case []:
            return DEFAULT_HOST
        case ["--host", name] if name in HOSTS:
            return name
    return None


def _open_app() -> None:
    from vellum.tui.app import run_app

    run_app()


def _is_personal(argv: list[str]) -> bool:
    from vellum.cli.parser import is_personal

    return is_personal(argv)


if __name__ == "__main__":
    run()
