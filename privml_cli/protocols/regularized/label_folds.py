"""Cross-validation for label matrices."""

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.cross_validation import CrossValidation
from privml_cli.protocols.regularized.label_scoring import SCALE_NOTES, LabelScoring


class LabelFolds(LabelScoring, CrossValidation):
    """See `LabelScoring` for the calls."""

    def describe(self, data: Dataset) -> str:
        return f"{super().describe(data)} {SCALE_NOTES[self.scale]}".strip()
