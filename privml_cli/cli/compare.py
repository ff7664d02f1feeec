"""`privml compare`: a spec made from the command line, and the verdict of its run."""

import json
import logging
import math
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli import privileged_table as table
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset
    from privml_cli.result import Cell
    from privml_cli.runner.run import Run
    from privml_cli.spec.model import Spec, UserTable

log = logging.getLogger(__name__)
TEMPLATE = Path(__file__).with_name("templates") / "compare.yaml"
FEWEST_ROWS, FEWEST_GROUPS = 30, 5
CURVE_SHARES, CURVE_REPEATS = (0.25, 0.5), 4
MEANINGS = {
    "helped": "The chosen method beats both its plain twin and itself with shuffled PI.",
    "gain not due to PI": "The chosen method beats its twin, but not itself with shuffled PI.",
    "no evidence": "The chosen method is not clearly better or worse than its plain twin.",
    "no gain": "Any gain of the chosen method over its plain twin is too small to matter.",
    "not tested": "The splits allow no test.",
    "hurt": "The chosen method is worse than its plain twin.",
}


def register(app: typer.Typer) -> None:
    example = "Example: privml compare patients.csv --target outcome --privileged biopsy,grade"
    app.command(epilog=example)(compare)


def compare(
    file: table.TableFile,
    target: table.Target,
    privileged: table.Privileged,
    group: table.Group = None,
    time: table.Time = None,
    ignore: options.Ignore = None,
    task: table.TaskName = "auto",
    repeats: Annotated[int, typer.Option(min=5, max=1000, help="Random splits.")] = 20,
    out: Annotated[
        Path | None, options.out_option("The learning curve. Default: FILE's name.curve.png.")
    ] = None,
    curve: Annotated[bool, typer.Option(help="Draw the learning curve.")] = True,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Find out whether your privileged columns help.

    Each method that learns from them is tuned beside its plain twin, a copy with the columns
    shuffled, and an oracle that sees them at test time. The best is chosen within the training
    rows, and gets one verdict: helped, gain not due to PI, no evidence or hurt.
    """
    from privml_cli.cli.running import print_table
    from privml_cli.report.build import build_table
    from privml_cli.runner.run import run_spec
    from privml_cli.spec.model import UserTable
    from privml_cli.workflows import privileged_table

    out = out or Path(f"{file.stem}.curve.png")
    options.check_picture(out, file)
    roles = table.roles(target, privileged, group, time, ignore, task)
    data = privileged_table.read_privileged(file, roles, FEWEST_ROWS).data
    parts = UserTable(file=file.absolute(), **roles.model_dump())
    _check_groups(parts, data)
    spec = _spec(parts, data, seed, repeats)
    run = run_spec(spec, jobs=jobs)
    for failure in run.result.failures:
        log.error(
            "%s failed on %s: %s", run.result.methods[failure.method].label, file, failure.message
        )
    if run.result.failures:
        raise typer.Exit(1)
    (judged,) = run.result.select(spec.paired)
    choices = Counter(
        privileged_table.method_names(data)[str(a["choice"])] for a in run.artifacts(judged)
    )
    drawn = curve and _draw_curve(_spec(parts, data, seed, repeats, _sizes(data)), jobs, out)
    if as_json:
        summary = {
            "verdict": judged.pi_verdict,
            "choices": choices,
            "figure": str(out) if drawn else None,
        }
        print(json.dumps(summary | run.result.model_dump(mode="json")))
    else:
        chosen = ", ".join(f"{name} in {count}" for name, count in choices.most_common())
        run.result.notes.insert(
            0, f"Best with PI on the training rows: {chosen} of {repeats} splits."
        )
        print_table(build_table(run.result))
        print(f"Verdict: {judged.pi_verdict}. {_explained(run, judged)}")


def _check_groups(parts: "UserTable", data: "Dataset") -> None:
    if parts.group and (count := len(set(data.groups[data.labelled]))) < FEWEST_GROUPS:
        raise InputError(
            f"{parts.file}: column '{parts.group}' makes {count} groups, and at least "
            f"{FEWEST_GROUPS} are needed. Choose a finer one, or leave --group out."
        )


def _spec(
    parts: "UserTable", data: "Dataset", seed: int, repeats: int, sizes: list[int] | None = None
) -> "Spec":
    """With `sizes`, the spec of the learning curve."""
    from privml_cli.spec.documents import read_document
    from privml_cli.spec.loading import validate
    from privml_cli.spec.model import Origin

    spec: dict[str, Any] = read_document(TEMPLATE).data | {
        "title": f"Does {', '.join(parts.privileged)} help to predict {parts.target[0]}?",
        "datasets": [{"name": "table", "label": parts.file.name, "table": parts}],
        "metrics": ["accuracy" if data.classes else {"id": "rmse", "digits": _digits(data)}],
        "seed": seed,
    }
    spec["protocol"]["repeats"] = repeats
    for method in spec["methods"].values():
        method["params"]["task"] = "classification" if data.classes else "regression"
    spec["methods"]["oracle"]["params"]["emphasis"] = len(data.priv_names)
    names = "SVM+ (twin SVM)" if data.classes else "V-SVR+ (twin SVR)"
    spec["axes"]["family"]["names"]["support-vectors"] = names
    if sizes:
        spec["id"], spec["protocol"]["repeats"] = "learning-curve", CURVE_REPEATS
        spec["vary"] = {"train_rows": sizes}
        # The last point is the comparison itself, whose trials are cached.
        spec["overrides"] = [{"when": {"train_rows": sizes[-1]}, "protocol": {"train_rows": None}}]
        drawing = {"x": "train_rows", "where": {"family": "chosen"}}
        spec["figures"] = [{"id": "curve", "draw": "curves", "options": drawing}]
    return validate(spec, Origin(TEMPLATE))


def _digits(data: "Dataset") -> int:
    """Enough decimals to show a thousandth of the target's deviation."""
    deviation = data.y[data.labelled].std() or 1.0
    return min(max(3 - math.floor(math.log10(deviation) + 0.5), 0), 12)


def _sizes(data: "Dataset") -> list[int]:
    """The training sizes of the curve, less those that would leave too few usable rows."""
    import numpy as np

    rows = len(data) - round(0.2 * data.labelled.sum())
    usable = np.sum(data.labelled & ~np.isnan(data.X_priv).all(axis=1))
    shares = [share for share in CURVE_SHARES if share * usable >= FEWEST_ROWS / 2]
    return [round(share * rows) for share in (*shares, 1)]


def _draw_curve(spec: "Spec", jobs: int | None, out: Path) -> bool:
    from privml_cli.cli.running import draw_figures
    from privml_cli.runner.run import run_spec
    from privml_cli.storage.files import write

    if not (image := draw_figures(run_spec(spec, jobs=jobs)).get("curve")):
        log.warning("There is no learning curve, as the methods cannot fit so few rows.")
        return False
    write(out, image)
    log.info("Wrote the learning curve, over the first %d splits, to %s", CURVE_REPEATS, out)
    return True


def _explained(run: "Run", judged: "Cell") -> str:
    meaning, test = MEANINGS[str(judged.pi_verdict)], judged.comparisons[0]
    if judged.pi_verdict != "no evidence" or test.interval is None:
        return meaning
    metric = run.result.metrics[judged.metric]
    unit = "points of accuracy" if metric.percent else f"in {metric.label}"
    most = max(max(metric.sign * end for end in test.interval), 0)
    return f"{meaning} The data leave room for a gain of {most:.{metric.digits}f} {unit}."
