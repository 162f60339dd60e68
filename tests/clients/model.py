"""A scripted model, whatever the client.

A script is a generator. It yields a `Call` and is sent what the tool answered, as the model was
shown it. It yields a string to end its turn with those words, and is sent whatever wakes it again.

    def script():
        listing = yield Call("Bash", {"command": "ls"})
        yield f"I see {listing}"
"""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Call(NamedTuple):
    """The use of a tool, by the client's own name for it."""

    tool: str
    input: object


class Actor:
    """Plays one script, a step for each request."""

    def __init__(self, script):
        self.script = script
        self.has_started = False
        self.has_finished = False

    def step(self, heard):
        """The next `Call` or words, given what has come since the last step."""
        try:
            step = self.script.send(heard if self.has_started else None)
        except StopIteration:
            self.has_finished = True
            step = "Done."
        self.has_started = True
        return step


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """Every string in the request, to look for what reached the model."""
        return "\n".join(strings_in(self.body))


class Response(NamedTuple):
    body: str
    content_type: str = "application/json"
    status: int = 200


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def event_stream(events, *, named=True):
    """Server-sent events, each named by its `type` unless `named` is false."""
    lines = []
    for event in events:
        name = f"event: {event['type']}\n" if named else ""
        lines.append(f"{name}data: {json.dumps(event)}\n\n")
    return Response("".join(lines), "text/event-stream")


class Model:
    """A server on loopback. A subclass speaks one client's protocol in `answer`."""

    def __init__(self):
        self.requests = []
        self.errors = []

    def answer(self, request):
        """The `Response` to a `Request`. Requests may come at once, each in its own thread."""
        raise NotImplementedError

    @contextmanager
    def serving(self):
        """Gives the server's address. Afterwards, raises whatever a script or `answer` raised."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        server.model = self
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            server.server_close()
            if self.errors:
                raise self.errors[0]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            headers = {name.lower(): value for name, value in self.headers.items()}
            request = Request(self.path, headers, json.loads(sent or "{}"))
            model.requests.append(request)
            response = model.answer(request)
        except Exception as error:
            model.errors.append(error)
            # No client tries again after a 400.
            response = Response('{"error": {"message": "The script failed."}}', status=400)
        body = response.body.encode()
        # The client hangs up on a subagent that it has stopped.
        with suppress(ConnectionError):
            self.send_response(response.status)
            self.send_header("Content-Type", response.content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
