"""Overrides of waitress's internals, for many small polls. Check them before raising its bound in pyproject.toml."""

from waitress.channel import HTTPChannel
from waitress.task import WSGITask


class _KeepAliveTask(WSGITask):
    def set_close_on_finish(self) -> None:
        # waitress hangs up after any answer that has no length, even a 204, so each poll would open a new connection.
        keep_alive = self.version == "1.1" and self.get_environment().get("HTTP_CONNECTION", "").lower() != "close"
        if not (keep_alive and self.status.startswith("204")):
            super().set_close_on_finish()


class PollingChannel(HTTPChannel):
    task_class = _KeepAliveTask

    def writable(self) -> bool:
        # Report "not writable" while a request's thread holds the output lock. Otherwise the main loop spins, and
        # takes the GIL from that very thread. The thread wakes the loop when the request is done.
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True
