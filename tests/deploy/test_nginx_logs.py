"""docker/nginx.conf in the real nginx, with the site down, under a main configuration that logs everything."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess

import pytest

from tests.corpus import ROOT
from tests.server import wait_for

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MAIN = """
daemon off; master_process off; pid nginx.pid; error_log error.log info; events {{}}
http {{ access_log access.log; {temp_paths} {site} }}
"""


def unused_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


@pytest.mark.skipif(not NGINX, reason="no nginx")
def test_no_secret_link_reaches_a_log(tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *request.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    plain, secure = unused_ports(2)
    site = (ROOT / "docker/nginx.conf").read_text()
    for theirs, ours in {
        "/etc/letsencrypt/live/poker.example.org": str(tmp_path),
        "127.0.0.1:8000": f"unix:{tmp_path}/a",
        "127.0.0.1:8001": f"unix:{tmp_path}/b",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    temp_paths = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(MAIN.format(temp_paths=temp_paths, site=site))
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    def status(port, **headers):
        if port == secure:
            connection = http.client.HTTPSConnection("127.0.0.1", port, context=tls)
        else:
            connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/join/SECRET/", headers={"Host": "poker.example.org"} | headers)
        code = connection.getresponse().status
        connection.close()
        return code

    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            wait_for(lambda: (tmp_path / "nginx.pid").exists() or nginx.poll() is not None)
            too_large, too_long = {"Content-Length": str(2**30)}, {"Cookie": "x" * 9000}
            assert [status(plain), status(plain, **too_large), status(plain, **too_long)] == [301, 301, 400]
            assert [status(secure), status(secure, **too_large), status(secure, **too_long)] == [502, 413, 400]
        finally:
            nginx.terminate()
    assert "nginx/" in (tmp_path / "error.log").read_text()
    assert [log.name for log in tmp_path.glob("*.log") if "SECRET" in log.read_text()] == []
