import os
from pathlib import Path

import numpy as np
import pytest

from privml_cli.features.extraction import BATCH, extract
from privml_cli.storage.files import cache_folder


class Squares:
    """Reads a number from each file. It can be stopped, and it tells how far it read ahead."""

    def __init__(self, name="squares", stop_after=np.inf):
        self.identity, self.stop_after = {"name": name}, stop_after
        self.read, self.done, self.most_ahead = [], 0, 0

    def prepare(self, path):
        self.read.append(path)
        return float(path.read_text())

    def transform(self, batch):
        if self.done >= self.stop_after:
            raise KeyboardInterrupt
        self.most_ahead = max(self.most_ahead, len(self.read) - self.done)
        self.done += len(batch)
        return np.array([[number, number**2] for number in batch], np.float32)


@pytest.fixture
def files():
    paths = [Path(f"{number}.txt") for number in range(10 * BATCH)]
    for number, path in enumerate(paths):
        path.write_text(str(number))
    return paths


def squares(count):
    return [[number, number**2] for number in range(count)]


def test_rows_keep_their_order_and_few_files_are_in_memory(files):
    assert extract(files, extractor := Squares()).X.tolist() == squares(len(files))
    assert extractor.most_ahead <= 3 * BATCH


def test_only_a_changed_file_or_extractor_is_read_again(files):
    extract(files, Squares())
    files[3].write_text("300")
    assert extract(files, again := Squares()).X[3].tolist() == [300, 90_000]
    assert again.read == [files[3]]
    extract(files, other := Squares("other"))
    assert other.done == len(files)


def test_files_that_swap_names_or_keep_their_size_and_date_are_noticed(files):
    for path in files[:3]:
        os.utime(path, (0, 0))
    extract(files[:3], Squares())
    spare = files[0].rename("spare")
    files[1].rename(files[0])
    spare.rename(files[1])
    files[2].write_text("7")
    os.utime(files[2], (0, 0))
    assert extract(files[:3], again := Squares()).X[:, 0].tolist() == [1, 0, 7]
    assert again.read == [files[2]]


def test_an_interrupted_extraction_resumes(files):
    with pytest.raises(KeyboardInterrupt):
        extract(files, Squares(stop_after=4 * BATCH))
    assert extract(files, resumed := Squares()).X.tolist() == squares(len(files))
    assert resumed.done == 6 * BATCH


def test_unreadable_files_are_returned_with_their_cause(files):
    files[1].write_text("one")
    files[2].unlink()
    files[2].symlink_to("nowhere")
    for _ in ("fresh", "cached"):
        found = extract(files[:4], Squares())
        assert (found.readable.tolist(), found.X[:, 0].tolist()) == ([1, 0, 0, 1], [0, 3])
        assert "could not convert" in found.unreadable[files[1]]
        assert "No such file" in found.unreadable[files[2]]


def test_a_damaged_cache_is_rebuilt(files):
    extract(files, Squares())
    (store,) = (cache_folder() / "features").iterdir()
    store.write_bytes(b"damage" * 1000)
    assert extract(files, Squares()).X.tolist() == squares(len(files))
