import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from waitress.server import create_server

from tests.live_site import close_in_its_loop
from tracker.server.waitress_tuning import PollingChannel


def nothing_new(environ, start_response):
    start_response("204 No Content", [])
    return []


@pytest.mark.parametrize(("headers", "closes"), [({}, False), ({"Connection": "close"}, True)])
def test_a_quiet_poll_keeps_its_connection_unless_told_to_close(headers, closes):
    server = create_server(nothing_new, host="127.0.0.1", port=0, threads=1)
    server.channel_class = PollingChannel
    threading.Thread(target=server.run, daemon=True).start()
    with closing(HTTPConnection("127.0.0.1", int(server.effective_port), timeout=30)) as phone:
        for _ in range(2):
            phone.request("GET", "/", headers=headers)
            answer = phone.getresponse()
            assert (answer.status, answer.read(), answer.will_close) == (204, b"", closes)
    close_in_its_loop(server, server.close)
