"""What a host gives, in `drivers/NAME.py` as `DRIVER`, to play the scenes of every host."""

import shlex
from typing import NamedTuple


class Played(NamedTuple):
    """What came of one run of a client."""

    requests: list
    """What the main agent's model was sent, in order."""
    shown: str
    """What the client printed for the author."""


class Driver:
    """One client, at work in one project.

    `shell`, `write` and `edit` are pieces of script, for `yield from`. Each takes paths from the
    project's root, and returns what the model was told.
    """

    host: str
    """Its name in `vellum hooks install --host`."""
    program: str
    """Its name in `node_modules/.bin`."""

    def __init__(self, executable, sandbox, project):
        self.executable = executable
        self.sandbox = sandbox
        self.project = project

    def author(self, line, code=0):
        """Runs `vellum LINE` outside the client, and gives what it printed."""
        done = self.sandbox.vellum(self.project.root, line)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def install(self):
        """Installs the hooks, and does whatever else the author must do to turn them on."""
        self.author(f"hooks install --host {self.host}")

    def play(self, script):
        """Runs the client once, `offline`, to the end of the script. Returns a `Played`."""
        raise NotImplementedError

    def shell(self, command):
        raise NotImplementedError

    def write(self, path, text):
        """Writes a whole file, new or not, with the client's own tool."""
        raise NotImplementedError

    def edit(self, path, old, new):
        """Replaces one whole line, given without its line end, with the client's own tool."""
        raise NotImplementedError

    def ways_of_writing(self):
        """By name, pieces of script that take `(path, old, new)` and replace that line of a file.

        A driver adds those that only its client has.
        """

        def changed(path, old, new):
            return self.project.read(path).replace(old, new)

        def whole(path, old, new):
            return self.write(path, changed(path, old, new))

        def here_document(path, old, new):
            return self.shell(f"cat > {path} <<'END'\n{changed(path, old, new)}END")

        def sed(path, old, new):
            folder, _, name = path.rpartition("/")
            return self.shell(f"(cd {folder} && sed -i {shlex.quote(f's/{old}/{new}/')} {name})")

        def copy(path, old, new):
            self.project.write("work/drafts/next.md", changed(path, old, new))
            return self.shell(f"cp work/drafts/next.md {path}")

        own_tools = {"whole": whole, "edit": self.edit}
        return {**own_tools, "here-document": here_document, "sed": sed, "copy": copy}
