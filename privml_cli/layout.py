"""How a spec asks for its table to look. A result keeps this."""

from typing import Literal

from pydantic import Field

from privml_cli.vocabulary import OneOrMore, Selector, Strict, Text


class Axis(Strict):
    """How a setting and its values are named in a table."""

    label: Text = ""
    percent: bool = False
    names: dict[str, Text] = {}
    order: list[Text] = Field([], description="the values that come first, in this order")


class Layout(Strict):
    """One panel of a table: which cells it shows, and how."""

    title: Text = ""
    rows: OneOrMore[str] = ["method"]
    columns: OneOrMore[str] = ["dataset", "metric"]
    panels: OneOrMore[str] = Field([], description="repeat the panel for each value of these")
    where: Selector = {}
    show: Literal["value", "difference", "gain", "p", "verdicts"] = "value"
    against: Text | None = Field(None, description="the rival to show; default each one's first")
    adjusted: bool = Field(True, description="show p-values after Holm's correction")
    join: str | None = Field(None, description="a coordinate whose values share a cell, as a/b")
    spread: bool = Field(True, description="add the standard deviation over splits")
    gain: bool = Field(False, description="add the difference from the twin or first rival")
    bold: bool = Field(True, description="bold for the best, and what cannot be told from it")
    mean: bool = Field(False, description="add a column with each row's mean")
    wins: bool = Field(False, description="add a column that counts each row's first places")
    controls: bool = Field(False, description="show controls and oracles here, not in the evidence")
    reported: bool = Field(True, description="put quoted figures under the columns that they fit")
    evidence: bool = Field(False, description="move the whole panel to the evidence")
