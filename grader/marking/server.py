"""The page and its requests, on loopback and behind a token."""

import logging
import secrets
import socket
from pathlib import Path
from threading import Lock

from flask import Flask, Response, abort, jsonify, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.serving import BaseWSGIServer, make_server

from grader.batch.marked.journal import MAX_BYTES, as_text, parse
from grader.batch.review.shelf import Piece
from grader.course.errors import UserError
from grader.marking import views
from grader.marking.desk import MarkingDesk
from grader.marking.edits import NotReadyError, RefusedEditError, changes_for
from grader.marking.writing import can_write, write_grades
from grader.words import Phrase, for_page

LOOPBACK = "127.0.0.1"
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>grader mark</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="main.css">
<script type="module" src="main.js"></script>
</html>
"""
_HEADERS = {
    # The editor writes its own styles into the page.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TYPES = {"main.js": "text/javascript", "main.css": "text/css"}
_MAX_COMPARED = 30


def open_server(desk: MarkingDesk, bundle: Path, port: int) -> tuple[BaseWSGIServer, str]:
    """The server, which is listening, and the page's address. Raises OSError."""
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Its log would show the token.
    with socket.create_server((LOOPBACK, port)) as listening:
        port = listening.getsockname()[1]
        app = _Routes(desk, bundle, token, port).app
        server = make_server(LOOPBACK, port, app, threaded=True, fd=listening.fileno())
    return server, f"http://{LOOPBACK}:{port}/{token}/"


class _Routes:
    def __init__(self, desk: MarkingDesk, bundle: Path, token: str, port: int) -> None:
        self._desk, self._bundle, self._token = desk, bundle, token
        self._hosts = f"{LOOPBACK}:{port}", f"localhost:{port}"
        self._turn, self._writing = Lock(), Lock()
        self.app = app = Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
        app.json.sort_keys = False  # type: ignore[attr-defined]
        app.before_request(self._guard)
        app.after_request(self._secured)
        app.register_error_handler(UserError, self._refusal)
        app.register_error_handler(OSError, self._unsaved)
        app.get(f"/{token}/")(self._page)
        app.get(f"/{token}/<any('main.js', 'main.css'):name>")(self._asset)
        for view in (self.words, self.pile, self.marks, self.work, self.near, self.export):
            app.get(f"/{token}/api/{view.__name__}")(view)
        for step in (self.differences, self.edit, self.merge, self.write):
            app.post(f"/{token}/api/{step.__name__}")(step)

    def words(self) -> Response:
        return jsonify(for_page("desk"))

    def pile(self) -> Response:
        with self._turn:
            self._desk.catch_up()
            return jsonify(views.pile_view(self._desk))

    def marks(self) -> Response:
        with self._turn:
            self._desk.catch_up()
            return jsonify(self._marks())

    def work(self) -> Response:
        """It only reads the shelf, so it need not wait for a mark that is being saved."""
        piece, typical = (self._piece(request.args[name]) for name in ("id", "typical"))
        return jsonify(views.work_view(self._desk.pile, piece, typical))

    def near(self) -> Response:
        with self._turn:
            return jsonify(views.near_view(self._desk, self._piece(request.args["id"])))

    def differences(self) -> Response:
        typical, *others = map(self._piece, request.get_json()[: _MAX_COMPARED + 1])
        return jsonify(views.differences_view(self._desk.pile, typical, others))

    def edit(self) -> Response:
        step = request.get_json()
        with self._turn:
            self._desk.catch_up()
            try:
                action = self._desk.record(changes_for(self._desk, step))
            except NotReadyError as error:
                return jsonify(waiting=error.args[0])
            return jsonify(self._marks() | {"action": action and action.id})

    def export(self) -> Response:
        with self._turn:
            text = as_text(self._desk.journal.actions.values())
        return Response(text.encode(errors="backslashreplace"), mimetype="application/jsonl")

    def merge(self) -> Response:
        name = request.args["name"]
        if not (actions := list(parse(request.get_data(), name))):
            raise UserError(Phrase("mark.no-marks", path=name))
        with self._turn:
            self._desk.catch_up()
            return jsonify(said=self._desk.words.show(self._desk.merge(actions, name)))

    def write(self) -> Response:
        if not can_write(self._desk.folder):
            raise RefusedEditError("wrong")
        with self._writing:
            done = write_grades(self._desk.folder, is_shown=False)
        return jsonify(status=done.returncode, said=done.stdout)

    def _page(self) -> str:
        return _PAGE.format(language=self._desk.words.language)

    def _asset(self, name: str) -> Response:
        return send_from_directory(self._bundle, name, mimetype=_TYPES[name])

    def _marks(self) -> views.Json:
        seen = max(0, request.args.get("seen", 0, type=int))
        return views.marks_view(self._desk, request.args.get("stamp", ""), seen)

    def _piece(self, name: str) -> Piece:
        if not (piece := self._desk.pile.pieces.get(name)):
            raise RefusedEditError("gone")
        return piece

    def _guard(self) -> None:
        """Another site can neither reach this server by a name of its own, nor send it anything."""
        host, own = request.headers.get("Host"), f"http://{request.headers.get('Host')}"
        if host not in self._hosts or request.headers.get("Origin", own) != own:
            abort(403)
        token = request.path.split("/")[1]
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            abort(403)

    def _secured(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    def _refusal(self, error: UserError) -> ResponseReturnValue:
        return jsonify(refused=error.worded(self._desk.words.language)), 409

    def _unsaved(self, error: OSError) -> ResponseReturnValue:
        problem = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        return jsonify(refused=self._desk.words("mark.refused.disk", problem=problem)), 507
