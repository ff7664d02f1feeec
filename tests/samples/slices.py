"""A CT slice."""

from pathlib import Path

import numpy as np
import pydicom

DISC = np.hypot(*np.mgrid[-16:16, -12:20]) < 10


def write_dicom(path, stored=None, bare=False, **tags):
    """By default a disc of water in air. A `bare` file has no preamble, as old scanners write."""
    scan = pydicom.Dataset()
    scan.set_pixel_data((500 * DISC if stored is None else stored).astype("i2"), "MONOCHROME2", 16)
    scan.SOPClassUID = pydicom.uid.CTImageStorage
    usual = {"Modality": "CT", "RescaleSlope": 2, "RescaleIntercept": -1000, "PixelSpacing": [5, 5]}
    scan.update(usual | tags)
    if bare:
        del scan.file_meta
    scan.save_as(path, enforce_file_format=not bare, implicit_vr=bare, little_endian=True)
    return Path(path)
