"""The site served from threads of the test's own process, so that a browser sees what the test wrote with services."""

import threading
from contextlib import closing

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from waitress import wasyncore
from waitress.server import create_server

from tests.story import run_jobs
from tracker.jobs.services import work_waiting

LAN_NAME = "table.test"  # Chromium is told that this name is 127.0.0.1, and treats it as a plain HTTP home network


class LiveSite:
    """A web server and a job runner. Both have finished their work by the time the `with` block is left."""

    def __init__(self):
        self._django, self._sockets, self._stopping = WSGIHandler(), {}, False
        self._server = create_server(self._respond, map=self._sockets, host="127.0.0.1", port=0)
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._server.run, self._run_jobs)]
        self.url = f"http://127.0.0.1:{self._server.effective_port}"  # a secure context, as HTTPS is
        self.lan_url = f"http://{LAN_NAME}:{self._server.effective_port}"

    def _respond(self, environ, start_response):
        try:
            with closing(self._django(environ, start_response)) as response:
                yield from response
        finally:
            connections.close_all()  # PostgreSQL cannot drop the test database while a thread is connected to it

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
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
        for thread in self._threads:
            thread.join()
