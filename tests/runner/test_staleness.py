"""Whatever is edited between runs, a result equals that of an empty cache."""

import os
import py_compile
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from privml_cli.runner import run as running
from privml_cli.runner import worker
from privml_cli.runner.run import run_spec
from privml_cli.spec.loading import load_spec
from privml_cli.storage import changes
from privml_cli.storage.files import cache_folder

MODEL = """
from functools import cache
from pathlib import Path
import numpy as np
from helper import offset

ON_IMPORT = float(Path(__file__).with_name("on_import.txt").read_text())

@cache
def once():
    return float(open("once.txt").read())

class Model:
    def __init__(self, alpha=0):
        self.alpha = alpha
    def fit(self, X, y):
        try:
            optional = float(open("optional.txt").read())
        except FileNotFoundError:
            optional = 0
        self.value = y.mean() + self.alpha + offset() + ON_IMPORT + once() + optional
    def predict(self, X):
        return np.full(len(X), self.value)
"""
SPEC = """
protocol: {{name: holdout, repeats: {repeats}}}
datasets: [{{file: rows.csv, target: y}}]
methods: {{mine: {{estimator: "model:Model", params: {{alpha: {alpha}}}}}}}
metrics: [rmse]
"""
digits = st.integers(1, 3)  # few, so that old states come back


def disguised_edit(name, text):
    """Keeps the file's date, and its size too if the text is as long."""
    before = Path(name).stat() if Path(name).exists() else None
    Path(name).write_text(text)
    if before:
        os.utime(name, ns=(before.st_atime_ns, before.st_mtime_ns))


def rows(scale):
    return "x,y\n" + "".join(f"{i * i}.5,{i % 7 * scale:02}.5\n" for i in range(20))


def write_study(**spec):
    Path("model.py").write_text(MODEL)
    Path("helper.py").write_text("def offset(): return 1")
    Path("rows.csv").write_text(rows(1))
    Path("study.yaml").write_text(SPEC.format(**{"repeats": 2, "alpha": 1} | spec))
    for name in ("on_import.txt", "once.txt"):
        Path(name).write_text("1")


def scores(jobs=1):
    result = run_spec(load_spec("study.yaml"), jobs=jobs).result
    assert result.failures == []
    return result.cells[0].values


def scores_from_nothing():
    """In this process, and in a new folder: nothing of an earlier run can reach it."""
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        shutil.copytree(".", Path(name, "study"), ignore=shutil.ignore_patterns("__pycache__"))
        patch.chdir(Path(name, "study"))
        patch.setenv("PRIVML_CACHE", str(Path(name, "cache")))
        here = SimpleNamespace(call=lambda function, *given: function(*given), give_back=bool)
        patch.setattr(worker, "borrow", lambda: here)
        return scores(jobs=0)


class Edits(RuleBasedStateMachine):
    """All examples share one cache, so each also meets what the earlier ones stored."""

    def __init__(self):
        super().__init__()
        write_study()
        Path("optional.txt").unlink(missing_ok=True)

    @rule(value=digits, has_bytecode=st.booleans())
    def edit_code(self, value, has_bytecode):
        if has_bytecode:
            py_compile.compile("helper.py")
        disguised_edit("helper.py", f"def offset(): return {value}")

    @rule(value=digits)
    def edit_data(self, value):
        disguised_edit("rows.csv", rows(value))

    @rule(name=st.sampled_from(["on_import.txt", "once.txt", "optional.txt"]), value=digits)
    def edit_side_file(self, name, value):
        disguised_edit(name, str(value))

    @rule()
    def delete_side_file(self):
        Path("optional.txt").unlink(missing_ok=True)

    @rule(alpha=digits, repeats=digits)
    def edit_spec(self, alpha, repeats):
        disguised_edit("study.yaml", SPEC.format(alpha=alpha, repeats=repeats + 1))

    @invariant()
    def equals_an_empty_cache(self):
        assert scores() == scores_from_nothing()


def test_edits_in_any_order_give_the_results_of_an_empty_cache(monkeypatch):
    # Files settle at once, as they do for a user who takes some seconds between edit and run.
    monkeypatch.setattr(changes, "TICK_NANOSECONDS", 20_000_000)
    run_state_machine_as_test(
        seed(0)(Edits), settings=settings(max_examples=3, stateful_step_count=8)
    )


def test_each_kind_of_side_file_is_named_and_an_unchanged_one_costs_no_trial(privml):
    write_study()
    for name in ("once.txt", "optional.txt", "on_import.txt"):
        privml("run", "study.yaml", "-j", 1)
        assert privml("run", "study.yaml", "--dry-run", "--json").json["to_run"] == 0
        disguised_edit(name, "9")
        (stale,) = privml("run", "study.yaml", "--dry-run", "--json").json["stale"]
        assert (stale["trials"], stale["reason"]) == (2, f"{name} changed")


def test_a_copy_of_a_study_reads_its_own_side_files(monkeypatch, tmp_path_factory):
    write_study()
    first = scores()
    monkeypatch.chdir(shutil.copytree(".", tmp_path_factory.mktemp("copy") / "study"))
    disguised_edit("on_import.txt", "9")
    assert first != scores() == scores_from_nothing()


def test_own_output_is_no_side_file_but_a_folder_and_a_named_file_are(privml):
    write_study()
    Path("model.py").write_text(
        "import glob, tempfile\nimport numpy as np\n"
        "class Model:\n"
        "    def __init__(self, alpha): pass\n"
        "    def fit(self, X, y):\n"
        "        np.save('last.npy', y), np.load('last.npy'), open('log', 'a').write('.')\n"
        "        with tempfile.TemporaryDirectory() as name: open(name + '/x', 'w').close()\n"
        "        glob.glob('parts/*')\n"
        "    def predict(self, X): return X[:, 0]\n"
    )
    Path("parts").mkdir()
    run = ["run", "study.yaml", "--json", "--set", "methods.mine.params.alpha=once.txt"]
    privml(*run, "-j", 1)
    assert privml(*run, "--dry-run").json["stale"] == []
    for name, reason in [("parts/new", "parts changed"), ("once.txt", "once.txt changed")]:
        Path(name).write_text("2")
        assert privml(*run, "--dry-run").json["stale"][0]["reason"] == reason


def test_data_that_changes_after_the_planning_is_not_stored_under_the_old_key(monkeypatch):
    monkeypatch.setattr(changes, "TICK_NANOSECONDS", 10**12)
    write_study()
    scores()
    Path("study.yaml").write_text(SPEC.format(alpha=2, repeats=2))
    execute, edits = running.execute, [rows(2)]

    def late(*arguments):
        if edits:
            disguised_edit("rows.csv", edits.pop())
        return execute(*arguments)

    monkeypatch.setattr(running, "execute", late)
    assert scores() == scores_from_nothing()
    disguised_edit("rows.csv", rows(1))
    assert scores() == scores_from_nothing()


def test_an_edit_to_a_users_compiled_helper_changes_the_number(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    write_study()
    for name in ("on_import.txt", "once.txt"):
        Path(name).write_text("0")
    Path("helper.py").write_text(
        "import numba\nfrom inner import step\n@numba.njit(cache=True)\ndef offset(): return step()"
    )
    found = []
    for value in (100, 900):
        Path("inner.py").write_text(f"import numba\n@numba.njit\ndef step(): return {value}")
        found.append(np.mean(scores()))
    assert found == pytest.approx([101, 901], abs=3)
    assert len(list((cache_folder() / "compiled").iterdir())) == 2


def test_a_photo_outside_the_tables_folder_is_watched(colour_backbone):
    from PIL import Image

    def paint(shades):
        for number, shade in enumerate(shades):
            Image.new("RGB", (8, 8), (shade, 0, 0)).save(path := f"photos/{number}.bmp")
            os.utime(path, (0, 0))

    def error():
        return run_spec(load_spec("table/study.yaml")).result.cells[0].mean

    Path("photos").mkdir(), Path("table").mkdir()
    lines = "".join(f"../photos/{n}.bmp,{10 * n}.5\n" for n in range(20))
    Path("table/rows.csv").write_text(f"photo,y\n{lines}")
    Path("table/study.yaml").write_text(
        "protocol: {name: holdout, repeats: 2}\nfeatures: resnet18\nmetrics: [rmse]\n"
        "datasets: [{file: rows.csv, target: y, photo: photo}]\n"
        "methods: {fit: {estimator: 'sklearn.linear_model:LinearRegression'}}"
    )
    paint(range(0, 200, 10))
    assert error() < 1
    paint(np.random.default_rng(0).permutation(range(0, 200, 10)).tolist())
    assert error() > 20
