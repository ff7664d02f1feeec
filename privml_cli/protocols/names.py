"""The protocols that a spec may name. They are references, so that naming one imports none."""

_CLASSES = {
    "holdout": "core.holdout:Holdout",
    "cross-validation": "core.cross_validation:CrossValidation",
    "method-choice": "vsvr.method_choice:MethodChoice",
    "fresh-draws": "vsvr.fresh_draws:FreshDraws",
    "side-by-side": "vsvr.side_by_side:SideBySide",
    "attributes": "aesthetics.attributes:Attributes",
    "photo-holdout": "aesthetics.photo_holdout:PhotoHoldout",
    "transfer": "aesthetics.cross_database:CrossDatabase",
    "dynamic-markings": "music.dynamic_markings:DynamicMarkings",
    "emotion-links": "music.emotion_links:EmotionLinks",
    "song-folds": "music.song_folds:SongFolds",
    "object-holdout": "objects.object_holdout:ObjectHoldout",
    "ranked-mnist": "mlr.ranked_mnist:RankedMnist",
    "cold-start": "active.cold_start:ColdStart",
    "labelling-rounds": "active.labelling_rounds:LabellingRounds",
    "relevance-feedback": "active.relevance_feedback:RelevanceFeedback",
    "expansion-quality": "weak.expansion_quality:ExpansionQuality",
    "few-labels": "weak.few_labels:FewLabels",
    "bag-scaling": "regularized.bag_scaling:BagScaling",
    "ct-operator": "regularized.ct_operator:CtOperator",
    "ct-scan": "regularized.ct_scan:CtScan",
    "hidden-entries": "regularized.hidden_entries:HiddenEntries",
    "label-folds": "regularized.label_folds:LabelFolds",
    "label-holdout": "regularized.label_holdout:LabelHoldout",
    "label-statistics": "regularized.label_statistics:LabelStatistics",
    "module-search": "regularized.module_search:ModuleSearch",
}
PROTOCOLS = {name: f"{__package__}.{reference}" for name, reference in _CLASSES.items()}

_NEEDS = {
    "classification": (
        "cold-start", "expansion-quality", "few-labels", "labelling-rounds", "relevance-feedback",
    ),
    "labels": (
        "hidden-entries", "label-folds", "label-holdout", "label-statistics", "object-holdout",
    ),
    "bags": ("bag-scaling",),
    "networks": ("module-search",),
    "slice": ("ct-operator", "ct-scan"),
}  # fmt: skip
#: What a protocol takes a user's file to hold, unless the spec gives a `task`.
TASKS = {name: task for task, names in _NEEDS.items() for name in names}
