"""Connections to waitress that suit many small polls."""

from waitress.channel import HTTPChannel
from waitress.task import WSGITask


class _KeptAlive(WSGITask):
    def set_close_on_finish(self) -> None:
        # waitress hangs up after any answer that has no length, even a 204, so each poll would open a new connection.
        stays = self.version == "1.1" and self.get_environment().get("HTTP_CONNECTION", "").lower() != "close"
        if not (stays and self.status.startswith("204")):
            super().set_close_on_finish()


class PollingChannel(HTTPChannel):
    task_class = _KeptAlive

    def writable(self) -> bool:
        # While a request's thread is sending, the main loop can do nothing here. Told otherwise, it goes round without
        # a pause, and keeps the interpreter from that very thread. The thread wakes it when the request is done.
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True
