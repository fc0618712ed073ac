"""Using a site from outside: its commands, its API and its pages. Nothing here imports the product."""

import gzip
import html
import json
import re
import subprocess
import tomllib
import urllib.error
import urllib.parse
import urllib.request
import uuid
from decimal import Decimal

from tests.frozen.samples import SECRET_KEY
from tests.server import HOMEGAME, Server, environment, wait_for


def homegame(data, *words, cwd=None, **settings):
    env = environment(data, **settings)
    return subprocess.run([*HOMEGAME, *words], env=env, cwd=cwd, capture_output=True, encoding="utf-8")


def succeed(data, *words, **settings):
    done = homegame(data, *words, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def serve(data, **settings):
    return Server(data, HOMEGAME_RATE_LIMITS="off", **settings)


def place_database(sample, data):
    """Fill a data folder as the release that wrote the sample left it."""
    (data / "homegame.sqlite3").write_bytes(gzip.decompress((sample.folder / "database.gz").read_bytes()))
    (data / "secret-key").write_text(SECRET_KEY)


def _open(opener, request):
    try:
        with opener.open(request, timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


class Api:
    """The API, as one account. Paths are relative to /api/v1/."""

    def __init__(self, url, token):
        self.url, self.token = url, token

    def request(self, method, path, body, headers):
        """The status and the content."""
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", body, headers, method=method)
        return _open(urllib.request.build_opener(urllib.request.ProxyHandler({})), request)

    def content(self, method, path, body=None, headers=None):
        status, content = self.request(method, path, body, headers or {})
        assert status < 300, f"{method} {path}: {status} {content.decode()}"
        return content

    def send(self, method, path, body, key=None):
        headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        return json.loads(self.content(method, path, json.dumps(body).encode(), headers) or "null")

    def post(self, path, **body):
        return self.send("POST", path, body)

    def patch(self, path, **body):
        return self.send("PATCH", path, body)

    def put(self, path, **body):
        return self.send("PUT", path, body)

    def upload(self, path, field, file, **fields):
        boundary = uuid.uuid4().hex
        parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
        parts.append((f'name="{field}"; filename="{file.name}"', file.read_bytes()))
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + value + b"\r\n"
            for names, value in parts
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return json.loads(self.content("POST", path, body + f"--{boundary}--\r\n".encode(), headers))

    def get(self, path):
        """The answer as data, with links made relative. PHH is parsed, so that a later release can add fields."""
        text = self.content("GET", path).decode().replace(self.url, "")
        if "/hands/export/" in path:
            text = json.dumps(tomllib.loads(text, parse_float=str), default=str)  # JSON has no time of day
        return json.loads(text)

    def rows(self, path):
        return self.get(f"{path}?page_size=500")["results"]

    def wait_for_jobs(self):
        paths = [f"clubs/{club['id']}/{path}/" for club in self.rows("clubs/") for path in ("plan", "standings")]
        wait_for(lambda: all(self.get(path)["ready"] for path in paths))


class Visitor:
    """Someone who opens pages and sends forms, with cookies but no scripts."""

    def __init__(self, url):
        self.url, self._cookies = url, urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self._cookies)

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self._cookies.cookiejar}

    def open(self, path, body=None):
        status, content = _open(self._opener, urllib.request.Request(self.url + path, body))
        return status, content.decode(errors="replace")

    def submit(self, path, **fields):
        self.open(path)
        fields |= {"csrfmiddlewaretoken": self.cookies["homegame_csrf"], "key": uuid.uuid4().hex}
        status, page = self.open(path, urllib.parse.urlencode(fields).encode())
        assert status == 200, page
        return page

    def link_faults(self, link):
        """How a page differs from the facts frozen for it. Markup, spacing and case are ignored."""
        status, page = self.open(link["path"])
        # An open cash table's script draws the seats from this state, and fetches the feed and the hands.
        if state := re.search(r'<script id="table-state"[^>]*>(.*?)</script>', page):
            table = json.loads(state[1])
            for seat in table["seats"]:
                page += f" {seat['name']} in for {Decimal(seat['bought']).scaleb(-table['money']['digits'])} "
            page += self.open(f"{link['path']}?part=records")[1]
        text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split()).casefold()
        faults = [f"answers {status}"] * (status != link["status"])
        faults += [f"does not show {fact}" for fact in link["shows"] if fact.casefold() not in text]
        faults += [f"shows {fact}" for fact in link["hides"] if fact.casefold() in page.casefold()]
        return [f"{link['what']} {fault}" for fault in faults]
