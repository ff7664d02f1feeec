"""Cross-validation for label matrices."""

from privml_cli.datasets.dataset import Dataset
from privml_cli.protocols.cross_validation import CrossValidation
from privml_cli.protocols.label_scoring import SCALE_NOTES, LabelScoring


class LabelFolds(LabelScoring, CrossValidation):
    """See `LabelScoring` for the calls."""

    def describe(self, data: Dataset) -> str:
        return f"{super().describe(data)} {SCALE_NOTES[self.scale]}".strip()
