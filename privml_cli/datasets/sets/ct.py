"""Three CT slices from the test files of the pydicom project."""

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import read_slice

FILES = {"abdomen": "explicit_VR-UN.dcm", "head": "693_UNCR.dcm", "spine": "CT_small.dcm"}


def load(source: Source, slice: str) -> Dataset:
    """`X` is the attenuation, with water at 1."""
    if slice not in FILES:
        raise InputError(f"ct has no slice '{slice}'. {suggest(slice, FILES)}")
    found = read_slice(source.find(FILES[slice]))
    return Dataset(X=found.attenuation, extras={"width_mm": found.width_mm})
