"""Downloads files over a poor or throttled connection, without asking twice for the same bytes."""

import logging
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from privml_cli import __version__
from privml_cli.errors import InputError
from privml_cli.progress import track
from privml_cli.storage.changes import checksum

log = logging.getLogger(__name__)
CONNECTIONS = 8
#: To connect, and for each next piece of an answer.
TIMEOUT_SECONDS = (10.0, 30.0)
#: The waits double from twice this, so ten retries span about six minutes.
BACKOFF_SECONDS = 0.5
RETRIES = 10
#: A host that cannot be reached at all is given up sooner: the machine is probably offline.
CONNECT_RETRIES = 3
PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
LONG_WAIT_SECONDS = 10
CHUNK_BYTES = 2**14


class DownloadError(InputError):
    """A file could not be had. Those that had arrived are still there."""


@dataclass(frozen=True)
class Wanted:
    url: str
    target: Path
    sha256: str | None = None


def mirrored(url: str) -> str:
    """`url`, with PRIVML_MIRROR in place of its scheme and host."""
    if not (base := os.environ.get("PRIVML_MIRROR")):
        return url
    if not base.lower().startswith(("http://", "https://")):
        raise InputError(f"PRIVML_MIRROR is '{base}'. Start it with http:// or https://.")
    return base.rstrip("/") + urlsplit(url)._replace(scheme="", netloc="").geturl()


def download(files: Sequence[Wanted], description: str) -> None:
    """Get the files, several at a time. Each appears under its name only when it is whole."""
    stop = threading.Event()
    with _session(stop) as session, ThreadPoolExecutor(CONNECTIONS) as pool:
        try:
            jobs = [pool.submit(_get, session, file, stop) for file in files]
            for job in track(as_completed(jobs), description, len(jobs)):
                job.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _session(stop: threading.Event) -> requests.Session:
    class Patient(Retry):
        def sleep(self, response: Any = None) -> None:
            """As urllib3 waits, but it says why, and Ctrl-C need not sit out the wait."""
            asked = self.get_retry_after(response) if response else None
            if (seconds := asked or self.get_backoff_time()) >= LONG_WAIT_SECONDS:
                log.info("The host is busy. Trying again in %.0f s.", seconds)
            if stop.wait(seconds):
                raise DownloadError("The download was stopped.")

    retry = Patient(
        total=RETRIES,
        connect=CONNECT_RETRIES,
        other=CONNECT_RETRIES,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=PASSING_STATUSES,
        raise_on_status=False,
    )
    session = requests.Session()
    # A range counts the bytes as they are sent, so they must not be compressed on the way.
    session.headers.update({"Accept-Encoding": "identity", "User-Agent": f"privml/{__version__}"})
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(pool_maxsize=CONNECTIONS, max_retries=retry))
    return session


def _get(session: requests.Session, file: Wanted, stop: threading.Event) -> None:
    """urllib3 retries until an answer starts. One that breaks off later is resumed here."""
    url, part = mirrored(file.url), file.target.with_name(f".{file.target.name}.part")
    part.parent.mkdir(parents=True, exist_ok=True)
    failures = most = 0
    while not stop.is_set():
        had = _size(part)
        if _continue(session, url, part, stop):
            if file.sha256 is None or checksum(part) == file.sha256:
                part.replace(file.target)
                return
            part.unlink()
            if not had:
                raise DownloadError(f"{url} does not have its pinned checksum.")
        elif _size(part) > most:
            failures, most = 0, _size(part)
        elif (failures := failures + 1) > RETRIES:
            raise DownloadError(f"{url} could not be downloaded (the connection keeps breaking).")
        else:
            stop.wait(BACKOFF_SECONDS * failures)


def _continue(session: requests.Session, url: str, part: Path, stop: threading.Event) -> bool:
    """Ask for what `part` lacks, and add it. True if the file is then complete."""
    start = _size(part)
    headers = {"Range": f"bytes={start}-"} if start else {}
    try:
        response = session.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.RequestException as error:
        is_tls = isinstance(error, requests.exceptions.SSLError)
        cause = "its certificate is not trusted" if is_tls else "no connection"
        raise DownloadError(f"{url} could not be downloaded ({cause}).") from None
    with response:
        span = response.headers.get("Content-Range", "")
        is_rest = response.status_code == 206 and span.startswith(f"bytes {start}-")
        if start and response.status_code in (206, 416) and not is_rest:
            part.unlink()
            return False
        if response.status_code != 200 and not is_rest:
            cause = f"{response.status_code} {response.reason}"
            raise DownloadError(f"{url} could not be downloaded ({cause}).")
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise DownloadError(f"{url} gave a web page. Does this network want you to log in?")
        with part.open("ab" if is_rest else "wb") as file:
            try:
                for chunk in response.iter_content(CHUNK_BYTES):
                    if stop.is_set():
                        return False
                    file.write(chunk)
            except requests.RequestException:
                return False
    return True


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
