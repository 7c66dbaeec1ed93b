"""A real nginx with TLS on loopback, in front of a match server, configured from the manual."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import trustme

ROOT = Path(__file__).parents[2]
NGINX = os.environ.get("NGINX", ROOT / ".tools/nginx/bin/nginx")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _site(folder, port, upstream, prefix):
    """The manual's own block, with only its ports, its certificate and its path changed."""
    site = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/reference/server.md").read_text(), re.DOTALL
    )[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":4044", f":{upstream}")
    if prefix:
        site = site.replace("location /", f"location {prefix}/")
        site = site.replace(f":{upstream};", f":{upstream}/;")
    return re.sub(r"/etc/letsencrypt/\S+\.pem", str(folder / "site.pem"), site)


@contextmanager
def nginx(folder, upstream, prefix=""):
    """Gives its address. `folder` gets its logs, and `ca.pem` for clients to trust."""
    folder.mkdir()
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "site.pem"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    user = "user root;" if os.geteuid() == 0 else ""  # not every system has the usual one
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
    site = _site(folder, port, upstream, prefix)
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {paths}\n{site} }}"
    )
    with subprocess.Popen(
        [NGINX, "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    ) as proxy:
        try:
            while True:
                assert proxy.poll() is None, (folder / "error.log").read_text()
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}{prefix}"
        finally:
            proxy.terminate()
