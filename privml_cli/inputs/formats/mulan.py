"""Mulan's XML files, which say which attributes of an ARFF file are its labels."""

from pathlib import Path
from xml.etree import ElementTree

from privml_cli.errors import InputError


def read_label_names(path: Path) -> list[str]:
    """The labels that a Mulan XML file lists, at any depth of its hierarchy."""
    try:
        labels = ElementTree.parse(path).iterfind(".//{*}label[@name]")
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not XML ({error}). Give Mulan's list of labels.") from None
    if not (names := [label.attrib["name"] for label in labels]):
        raise InputError(f"{path} has no <label name=...>. Give Mulan's list of labels.")
    return names


def label_list_beside(path: Path) -> Path | None:
    """The list for `scene-train.arff` is `scene.xml`: the longest name that begins its own."""
    found = [xml for xml in path.parent.glob("*.xml") if path.stem.startswith(xml.stem)]
    return max(found, key=lambda xml: len(xml.stem), default=None)
