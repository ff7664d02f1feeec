"""From finished trials to a `Result`."""

import platform
from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from privml_cli import __version__
from privml_cli.datasets.registry import entry_for
from privml_cli.result import (
    Cell,
    DatasetInfo,
    Failure,
    FigureInfo,
    MethodInfo,
    Provenance,
    Reported,
    Result,
)
from privml_cli.runner.claims import judge_claim
from privml_cli.runner.execute import Ledger
from privml_cli.runner.plan import Plan, Series
from privml_cli.runner.records import Record, Score
from privml_cli.runner.remarks import choices, general_notes, notes_on
from privml_cli.runner.samples import Sample
from privml_cli.runner.statistics import Judge
from privml_cli.spec.documents import parse_document
from privml_cli.spec.model import Published, Spec
from privml_cli.storage.memo import digest
from privml_cli.vocabulary import selects

LIBRARY = "the version of "


def assemble(plan: Plan, ledger: Ledger) -> Result:
    spec = plan.spec
    samples: list[Sample] = []
    diagnostics: list[Cell] = []
    for series in plan.series:
        if all(trial.key in ledger.records for trial in series.trials):
            records = [ledger.records[trial.key] for trial in series.trials]
            samples += _samples(plan, series, records)
            diagnostics += _cells(plan, series, [r.diagnostics for r in records]).values()
    cells, judge = [sample.cell for sample in samples], Judge(samples)
    judge.compare_methods(plan.methods, spec.paired)
    judge.rank({key for layout in spec.table if layout.bold for key in layout.rows})
    findings = [finding for claim in spec.claims if (finding := judge_claim(judge, claim))]
    datasets = _datasets(plan)
    return Result(
        id=spec.id,
        title=spec.title,
        source=spec.source,
        caption=spec.caption,
        work=spec.work,
        chapter="" if spec.origin.folders else spec.origin.path.parent.name,
        quick=spec.origin.quick,
        generated=not spec.builtin and _all_builtin(spec),
        datasets=datasets,
        absent=plan.selection.absent,
        methods={
            name: MethodInfo(
                label=m.label or name, role=m.role, twin=m.twin, reconstruction=m.reconstruction
            )
            for name, m in plan.methods.items()
        },
        metrics=plan.metrics,
        tests=sorted(judge.tests),
        reported=list(_match_published(plan, cells, datasets)),
        cells=cells,
        diagnostics=diagnostics,
        findings=findings,
        failures=_failures(plan, ledger),
        notes=general_notes(plan) + _trial_notes(plan, ledger),
        chosen=choices(plan),
        layout=spec.table,
        axes=spec.axes,
        figures=[FigureInfo(id=figure.id, caption=figure.caption) for figure in spec.figures],
        provenance=_provenance(plan, ledger),
    )


def _all_builtin(spec: Spec) -> bool:
    return all(not c.table and entry_for(c.name).kind == "builtin" for c in spec.datasets)


def _samples(plan: Plan, series: Series, records: list[Record]) -> Iterator[Sample]:
    """The series' cells, each with what its tests need."""
    by_split = [
        {
            f"{metric}{at}": own
            for (metric, at, _), own in zip(r.scores, r.without_blocks, strict=True)
        }
        for r in records
    ]
    scores = [[score for score in r.scores if score[0] in plan.metrics] for r in records]
    design = series.design
    for key, cell in _cells(plan, series, scores).items():
        metric = plan.metrics[cell.metric]
        values = np.array([v if isinstance(v, float) else np.nan for v in cell.values])
        blocks = _stacked([found.get(key) for found in by_split], metric.unit)
        yield Sample(
            cell, metric, values, blocks, design.shared_rows, design.overlap, series.is_seeded
        )


def _stacked(rows: list[list[float | None] | None], unit: int) -> np.ndarray | None:
    """A row a split, with NaN for what is undefined; None if there are no blocks."""
    widths = {len(row) for row in rows if row}
    if len(widths) != 1:
        return None
    undefined = [None] * widths.pop()
    return unit * np.array([row or undefined for row in rows], float)


def _cells(plan: Plan, series: Series, scores: list[list[Score]]) -> dict[str, Cell]:
    """A cell for each metric and coordinate that the series' trials report."""
    found: dict[str, tuple[str, dict[str, Any], list[Any]]] = {}
    for split, reported in enumerate(scores):
        for metric, at, value in reported:
            _, _, values = found.setdefault(f"{metric}{at}", (metric, at, [None] * len(scores)))
            unit = plan.metrics[metric].unit if metric in plan.metrics else 1
            values[split] = value * unit if isinstance(value, float) else value
    return {key: _cell(plan, series, *each) for key, each in found.items()}


def _cell(plan: Plan, series: Series, metric: str, at: dict[str, Any], values: list[Any]) -> Cell:
    """With the coordinate `method`, a trial reports for another method that shares its work."""
    setting = series.setting | at
    if (method := setting.pop("method") if "method" in at else series.method) not in plan.methods:
        raise plan.spec.origin.error(("methods",), f"the protocol scores '{method}'. Add it.")
    numbers = [value for value in values if isinstance(value, float)]
    return Cell(
        dataset=series.dataset,
        method=method,
        role=plan.methods[method].role,
        setting=setting,
        metric=metric,
        values=values,
        mean=fmean(numbers) if numbers else None,
    )


def _datasets(plan: Plan) -> dict[str, DatasetInfo]:
    infos = {}
    for column in plan.selection.columns:
        own = [series for series in plan.series if series.dataset == column.choice.id]
        features = dict.fromkeys(s.setting["features"] for s in own if "features" in s.setting)
        notes = [series.design.description for series in own]
        notes += [f"Features: {', '.join(features)}."] if features else []
        notes += [note for series in own for note in series.data.notes]
        notes += notes_on(plan, column)
        if own:
            unique = list(dict.fromkeys(filter(None, notes)))
            infos[column.choice.id] = DatasetInfo(
                kind=column.kind, label=column.label, notes=unique
            )
    return infos


def _match_published(
    plan: Plan, cells: list[Cell], datasets: dict[str, DatasetInfo]
) -> Iterator[Reported]:
    """Give a verdict where data, features and protocol are the paper's; yield the other figures."""
    as_published = not (plan.spec.origin.quick or plan.spec.origin.altered)
    for entry in plan.spec.published:
        for figure in _figures(plan, entry):
            theirs = figure.dataset in datasets and datasets[figure.dataset].kind == "paper"
            same = [c for c in cells if theirs and selects(figure.coordinates, c.coordinates)]
            if (
                not as_published
                or entry.tolerance is None
                or len(same) != 1
                or same[0].mean is None
            ):
                yield figure
            else:
                is_near = abs(same[0].mean - figure.value) <= entry.tolerance
                same[0].published = figure.value
                same[0].verdict = "matches" if is_near else "differs"


def _figures(plan: Plan, entry: Published) -> Iterator[Reported]:
    values: list[tuple[dict[str, Any], float]] = (
        [({}, entry.value)] if entry.value is not None else []
    )
    for name, value in entry.values.items():
        plain = parse_document(name, "published").data if name[0].isdigit() else name
        values.append(({str(entry.by): float(plain) if isinstance(plain, float) else plain}, value))
    for changes, value in values:
        at = entry.model_dump(include={"dataset", "method", "metric"}) | entry.setting | changes
        named = {key: at.pop(key) for key in ("dataset", "method", "metric")}
        ours = plan.methods.get(named["method"])
        label = entry.label or (ours.label if ours else "") or named["method"]
        yield Reported(**named, setting=at, label=label, value=value, cite=entry.cite)


def _failures(plan: Plan, ledger: Ledger) -> list[Failure]:
    failed: dict[tuple[str, str], list[str]] = {}
    for series in plan.series:
        if errors := [ledger.errors[t.key] for t in series.trials if t.key in ledger.errors]:
            failed.setdefault((series.dataset, series.method), []).extend(errors)
    return [
        Failure(dataset=dataset, method=method, trials=len(errors), message=errors[0])
        for (dataset, method), errors in failed.items()
    ]


def _trial_notes(plan: Plan, ledger: Ledger) -> list[str]:
    """One line for each thing that trials remarked on, with the methods and how often."""
    keys: dict[str, set[str]] = {}
    for series in plan.series:
        keys.setdefault(series.method, set()).update(trial.key for trial in series.trials)
    remarks: dict[str, list[str]] = {}
    for method, own in keys.items():
        counts = Counter(
            n for key in own & ledger.records.keys() for n in set(ledger.records[key].notes)
        )
        for note, count in sorted(counts.items()):
            label = plan.methods[method].label or method
            remarks.setdefault(note, []).append(f"{label} ({count} of {len(own)} trials)")
    return [
        f"{note[0].upper()}{note[1:].rstrip('.')}: {'; '.join(who)}."
        for note, who in remarks.items()
    ]


def _provenance(plan: Plan, ledger: Ledger) -> Provenance:
    versions = {
        name.removeprefix(LIBRARY): version
        for series in plan.series
        for name, version in series.ingredients.items()
        if name.startswith(LIBRARY)
    }
    hashes: dict[str, set[str]] = {}
    for series in plan.series:
        hashes.setdefault(series.dataset, set()).add(series.data.sha256)
    return Provenance(
        versions={"privml": __version__, "python": platform.python_version()}
        | dict(sorted(versions.items())),
        data_sha256={k: min(v) if len(v) == 1 else digest(sorted(v)) for k, v in hashes.items()},
        seed=plan.spec.seed,
        device=plan.hardware.device,
        changes=plan.spec.origin.changes,
        trials=len(ledger.records),
        cpu_seconds=round(sum(record.seconds for record in ledger.records.values()), 1),
    )
