"""Small files that would unpack to gigabytes are refused before they are unpacked."""

import bz2
import gzip
import lzma
import struct
import tarfile
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pydicom
import pytest
import rdata
from scipy.io import savemat

from privml_cli.datasets.sets import voc2007
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.formats import arrays, matlab
from privml_cli.inputs.formats.r_studies import read_r_studies
from privml_cli.inputs.formats.slices import read_slice
from privml_cli.storage.files import write
from tests.samples.networks import study
from tests.samples.slices import DISC, write_dicom

MEGABYTE = bytes(2**20)


def refused():
    return pytest.raises(InputError, match=r"^\S+ unpacks to over 200 times its size")


def deflated_zeros(megabytes):
    """After a full flush each block stands alone, so one block can be repeated."""
    stream = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return (stream.compress(MEGABYTE) + stream.flush(zlib.Z_FULL_FLUSH)) * megabytes


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_r_data(module):
    path = Path("a.rda")
    rdata.write_rda(path, {"liver": study(0)}, compression=None)
    plain = path.read_bytes()
    path.write_bytes(module.compress(plain))
    np.testing.assert_array_equal(read_r_studies(path)[0].levels, study(0))
    bomb = module.compress(plain) + module.compress(MEGABYTE) * 100
    path.write_bytes(bomb)
    with refused():
        read_r_studies(path)
    path.write_bytes(module.compress(bomb))
    with pytest.raises(InputError, match="compressed twice"):
        read_r_studies(path)


def test_an_r_sequence():
    """x <- 1:n, as R 4 saves it with ascii = TRUE."""
    head = "RDA3 A 3 262144 197888 5 UTF-8 1026 1 262153 1 x"
    kind = "238 2 1 262153 14 compact_intseq 2 1 262153 4 base 2 13 1 13 254"
    path = Path("a.rda")
    for n, message in [(5, "no expression table"), (20_000_000, "200 times its size")]:
        path.write_text(f"{head} {kind} 14 3 {n} 1 1 254 254 ".replace(" ", "\n"))
        with pytest.raises(InputError, match=message):
            read_r_studies(path)


def test_matlab(monkeypatch):
    path = Path("a.mat")
    savemat(path, {"a": np.eye(1000)}, do_compression=True)
    assert matlab.read_matlab(path)["a"].trace() == 1000
    monkeypatch.setattr(matlab, "ALWAYS_ALLOWED_ARRAY_BYTES", 2**24)
    packed = zlib.compress(b"")[:2] + deflated_zeros(100)
    path.write_bytes(path.read_bytes() + struct.pack("=II", 15, len(packed)) + packed)
    with refused():
        matlab.read_matlab(path)


def test_numpy(monkeypatch):
    np.savez_compressed("a.npz", X=np.eye(1000))
    assert arrays.read_arrays(Path("a.npz"))["X"].trace() == 1000
    monkeypatch.setattr(arrays, "ALWAYS_ALLOWED_ARRAY_BYTES", 2**20)
    with refused():
        arrays.read_arrays(Path("a.npz"))


def test_a_numpy_header_that_promises_petabytes():
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**8, 10**8)}
    with zipfile.ZipFile("a.npz", "w") as archive, archive.open("X.npy", "w") as member:
        np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(InputError, match="cannot be read"):
        arrays.read_arrays(Path("a.npz"))


def test_deflated_dicom():
    scan = pydicom.dcmread(path := write_dicom("a.dcm"))
    scan.file_meta.TransferSyntaxUID = pydicom.uid.DeflatedExplicitVRLittleEndian
    scan.save_as(path)
    assert np.array_equal(read_slice(path).attenuation, DISC)
    meta = 144 + pydicom.dcmread(path).file_meta.FileMetaInformationGroupLength
    path.write_bytes(path.read_bytes()[:meta] + deflated_zeros(100))
    with refused():
        read_slice(path)


def test_vocs_packed_annotations():
    member = tarfile.TarInfo("000001.xml")
    member.size = 2**32
    files = {
        "Annotations.tar.gz": gzip.compress(member.tobuf()),
        "ImageSets/Main/train.txt": b"000001",
        "ImageSets/Main/val.txt": b"000002",
    }
    for name, content in files.items():
        write(Path("voc", name), content)
    with refused():
        voc2007.load(Source("voc2007", [Path("voc", name) for name in files]), "val", "auto")
