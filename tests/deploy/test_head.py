"""A table asks with HEAD whether the site can be reached, and then opens the next page on the same connection."""

import socket
from urllib.parse import urlsplit

import pytest

from tests.live_site import LiveSite
from tests.story import Story, browser_of


@pytest.mark.parametrize(
    ("path", "status"), [("/service-worker.js", 200), ("/no-such-page/", 404), ("/clubs/{}/exports/club/", 200)]
)
def test_head_gets_a_length_and_no_body(transactional_db, settings, path, status):
    story = Story()
    request = (
        f"HEAD {path.format(story.club.pk)} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
        f"Cookie: {settings.SESSION_COOKIE_NAME}={browser_of(story.owner).session.session_key}\r\n\r\n"
    )
    with LiveSite() as site, socket.create_connection(("127.0.0.1", urlsplit(site.url).port), 30) as phone:
        phone.sendall(request.encode())
        with phone.makefile("rb") as answer:
            headers, _, body = answer.read().partition(b"\r\n\r\n")
    assert (int(headers.split()[1]), body) == (status, b"")
    assert int(headers.partition(b"Content-Length: ")[2].split()[0]) > 0
