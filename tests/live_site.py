"""The site served from threads of the test's own process, so that a browser sees what the test wrote with services."""

import threading
from contextlib import ExitStack

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from waitress import wasyncore
from waitress.server import create_server

from tests.story import run_jobs
from tracker.jobs.services import work_waiting
from tracker.server.polls import unchanged_polls

LAN_NAME = "table.test"  # Chromium is told that this name is 127.0.0.1, and treats it as a plain HTTP home network


def close_in_its_loop(server, close):
    """Have a waitress server's own thread call `close`.

    `pull_trigger(close)` is not safe: a loop that is already awake can close the pipe before the pull writes to it.
    """
    with server.trigger.lock:
        server.trigger.thunks.append(close)
        server.trigger.pull_trigger()


class LiveSite:
    """A web server and a job runner. Both have finished their work by the time the `with` block is left."""

    def __init__(self):
        self._site, self._sockets, self._stopping = unchanged_polls(WSGIHandler()), {}, False
        self._server = create_server(self._respond, map=self._sockets, host="127.0.0.1", port=0)
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._server.run, self._run_jobs)]
        self.url = f"http://127.0.0.1:{self._server.effective_port}"  # a secure context, as HTTPS is
        self.lan_url = f"http://{LAN_NAME}:{self._server.effective_port}"

    def _respond(self, environ, start_response):
        with ExitStack() as afterwards:
            afterwards.callback(connections.close_all)  # PostgreSQL cannot drop a database that a thread has open
            body = self._site(environ, start_response)
            if hasattr(body, "close"):
                afterwards.callback(body.close)
            yield from body

    def _run_jobs(self):
        while not self._stopping:
            work_waiting.clear()
            run_jobs()
            work_waiting.wait(1)
        connections.close_all()

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self._stopping = True
        work_waiting.set()
        self._server.task_dispatcher.shutdown(timeout=30)
        close_in_its_loop(self._server, lambda: wasyncore.close_all(self._sockets))
        for thread in self._threads:
            thread.join()
