import hashlib
import io
import random
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from privml_cli.datasets import downloading
from privml_cli.datasets.downloading import Wanted, download, mirrored
from privml_cli.datasets.fetching import fetch
from privml_cli.datasets.registry import dataset_names, entry_for
from privml_cli.datasets.sets import flowers17
from privml_cli.errors import InputError
from privml_cli.storage.files import data_folder, files_under
from tests.datasets.flaky import FAULTS, Site

PHOTOS = {f"image_{n:04}.jpg": random.Random(n).randbytes(40_000) for n in range(1, 201)}
LIST = "\n".join(PHOTOS).encode()
LARGE = random.Random(0).randbytes(2**20)


def sha256(content):
    return hashlib.sha256(content).hexdigest()


#: What makes the generated photos the pinned ones, here or in another process.
PIN = f"""
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.sets import flowers17
entry_for("flowers17").downloads[0].sha256 = "{sha256(LIST)}"
flowers17.SHA256 = "{sha256(b"".join(PHOTOS.values()))}"
"""


@pytest.fixture
def site(monkeypatch):
    """Flowers17 under its real paths, behind PRIVML_MIRROR."""
    pinned = entry_for("flowers17").downloads[0]
    base = urlsplit(pinned.url).path.removesuffix("/files.txt")
    files = {f"{base}/{i // 80}/{name}": PHOTOS[name] for i, name in enumerate(PHOTOS)}
    site = Site(files | {f"{base}/files.txt": LIST, "/large": LARGE})
    monkeypatch.setattr(pinned, "sha256", sha256(LIST))
    monkeypatch.setattr(flowers17, "SHA256", sha256(b"".join(PHOTOS.values())))
    monkeypatch.setattr(downloading, "BACKOFF_SECONDS", 0.005)
    monkeypatch.setattr(downloading, "TIMEOUT_SECONDS", (10, 1))
    monkeypatch.setenv("PRIVML_MIRROR", site.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield site
    site.close()


def photos_in(folder):
    return {path.name: path.read_bytes() for path in files_under(folder) if path.suffix == ".jpg"}


def get_large():
    download([Wanted("https://example.invalid/large", Path("large"), sha256(LARGE))], "")
    return Path("large").read_bytes()


def test_a_fetch_finishes_though_one_request_in_twenty_fails_and_then_asks_for_nothing(site):
    site.fault = lambda n: FAULTS[n // 20 % len(FAULTS)] if n % 20 == 19 else None
    fetch(entry := entry_for("flowers17"))
    assert photos_in(entry.folder) == PHOTOS
    assert {asked.fault for asked in site.log} == {None, *FAULTS}
    assert len({asked.port for asked in site.log}) < len(site.log) / 4  # connections are reused
    for busy in (asked for asked in site.log if asked.fault == "429"):
        again = next(a for a in site.log if a.path == busy.path and a.time > busy.time)
        assert again.time - busy.time > 0.95
    site.log.clear()
    fetch(entry)
    assert site.log == []


def test_a_killed_fetch_is_no_data_set_and_the_next_asks_only_for_the_rest(site):
    site.fault = lambda n: "stall" if n >= 100 else None
    script = f"{PIN}from privml_cli.cli.app import main\nmain(['data', 'fetch', 'flowers17'])"
    process = subprocess.Popen([sys.executable, "-c", script])
    while len(site.log) < 100 + downloading.CONNECTIONS and process.poll() is None:
        time.sleep(0.05)
    process.kill()
    process.wait()
    entry = entry_for("flowers17")
    had = photos_in(entry.unfinished_folder)
    assert (entry.status(), len(had)) == ("partly fetched", 98)
    site.log.clear()
    site.fault = lambda _: None
    fetch(entry)
    assert sorted(Path(asked.path).name for asked in site.log) == sorted(PHOTOS.keys() - had)
    assert photos_in(data_folder()) == PHOTOS and not entry.unfinished_folder.exists()


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_large_file_goes_on_where_it_broke_off(site, fault):
    site.fault = lambda n: fault if n < 2 else None
    assert get_large() == LARGE
    assert [asked.start for asked in site.log] == [0, 2**19, 2**19 + 2**18]


def test_a_host_without_ranges_starts_the_file_again(site):
    site.has_ranges, site.fault = False, lambda n: None if n else "cut"
    assert get_large() == LARGE


@pytest.mark.parametrize("left", [b"the start of another file", LARGE, LARGE + b"more"], ids=len)
def test_whatever_an_earlier_try_left_the_file_ends_right(site, left):
    Path(".large.part").write_bytes(left)
    assert get_large() == LARGE


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("503", "503 Service"), ("reset", "no connection"), ("cut", "breaking"), ("login", "log in")],
)
def test_a_host_that_always_fails_is_given_up_with_the_cause(site, monkeypatch, fault, cause):
    monkeypatch.setattr(downloading, "RETRIES", 2)
    site.has_ranges, site.fault = False, lambda _: fault
    with pytest.raises(InputError, match=cause):
        get_large()
    assert len(site.log) <= 4 and not Path("large").exists()


def bundle(photos):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in photos.items():
            member = tarfile.TarInfo(f"jpg/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(("change", "requests"), [({}, 2), ({"image_0007.jpg": b"other"}, 202)])
def test_one_archive_spares_the_single_requests_if_it_holds_the_same(site, change, requests):
    site.files[urlsplit(flowers17.BUNDLE.url).path] = bundle(PHOTOS | change)
    fetch(entry_for("flowers17"))
    assert (photos_in(data_folder()), len(site.log)) == (PHOTOS, requests)


def test_a_mirror_takes_the_place_of_scheme_and_host(monkeypatch):
    url = "https://example.invalid/a%20b/c.csv?raw=1"
    monkeypatch.setenv("PRIVML_MIRROR", "http://inside.invalid:81/copy/")
    assert mirrored(url) == "http://inside.invalid:81/copy/a%20b/c.csv?raw=1"
    monkeypatch.setenv("PRIVML_MIRROR", "inside.invalid")
    with pytest.raises(InputError, match="Start it with http"):
        mirrored(url)
    monkeypatch.delenv("PRIVML_MIRROR")
    assert mirrored(url) == url


def test_every_address_is_https_and_no_two_share_a_path_on_a_mirror():
    urls = {each.url for name in dataset_names() for each in entry_for(name).downloads}
    assert {urlsplit(url).scheme for url in urls} == {"https"}
    assert len({urlsplit(url).path for url in urls}) == len(urls)


def test_remove_deletes_an_unfinished_fetch_too_but_nothing_behind_a_link(site, privml):
    site.files = {path: content for path, content in site.files.items() if "0150" not in path}
    assert "404 Not Found). What has arrived" in privml("data", "fetch", "flowers17", code=2).err
    Path("mine").mkdir()
    Path("mine/image_0001.jpg").touch()
    entry_for("flowers17").folder.mkdir()
    (entry_for("flowers17").folder / "jpg").symlink_to(Path("mine").absolute())
    assert "flowers17: absent" in privml("data", "remove", "flowers17").out
    assert not list(data_folder().rglob("*.jpg")) and Path("mine/image_0001.jpg").exists()
    assert "folder of deam" in privml("data", "remove", "mediaeval2015", code=2).err
    assert "built in" in privml("data", "remove", "digits", code=2).err
