from pathlib import Path

import pytest

from privml_cli.spec.documents import parse_document
from privml_cli.spec.loading import bundled_specs, load_spec

BASE = """\
datasets: [rendered-photos]
methods:
  ridge:
    estimator: "sklearn.linear_model:Ridge"
metrics: [srcc]
"""


def test_yaml_is_read_as_people_mean_it():
    data = parse_document("{a: 1e-3, b: no, c: '7', d: TRUE, e: 010, f: inf, g: 12:30}", "").data
    assert data == {
        "a": 0.001,
        "b": "no",
        "c": "7",
        "d": True,
        "e": "010",
        "f": float("inf"),
        "g": "12:30",
    }
    Path("s.yaml").write_text(f"{BASE}id: 5.10\n")
    assert load_spec("s.yaml").id == "5.10"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BASE + "metrics: [r]\n", "s.yaml:6: 'metrics' is given twice"),
        (BASE + "titel: x\n", "s.yaml:6: titel: unknown key. Did you mean 'title'?"),
        (BASE + "seed: many\n", "s.yaml:6: seed: Input should be a valid integer"),
        (BASE + "protocol:\n  repeets: 3\n", "s.yaml:7: protocol.repeets: unknown key. Did you"),
        (BASE + "protocol: holdup\n", "s.yaml:6: protocol.name: there is no protocol 'holdup'"),
        (BASE + "vary: {alfa: [1]}\n", "s.yaml:6: vary.alfa: sklearn.linear_model:Ridge has no"),
        (BASE + "format: 2\n", "s.yaml:6: format: it was written for a later privml"),
        (BASE + "id: ../up\n", "s.yaml:6: id: it names files"),
        (BASE + "extends: s.yaml\n", "extends itself"),
        (BASE + "\tx: 1\n", "s.yaml:6:"),
        (BASE.replace("srcc", "srrc"), "s.yaml:5: metrics.0: there is no metric 'srrc'"),
        (BASE.replace(":Ridge", ":Rigde"), "s.yaml:4: methods.ridge.estimator: sklearn"),
        (BASE.replace("sklearn.", "nowhere."), "s.yaml:4: methods.ridge.estimator: there is no"),
        (BASE.replace("rendered-photos", "{file: x.csv}"), "there is no file"),
        (BASE.replace("    est", "    twin: plain\n    est"), "s.yaml:4: methods.ridge.twin"),
        ("", "a spec is a mapping"),
    ],
)
def test_mistakes_get_a_line_and_a_cause(privml, text, message):
    Path("s.yaml").write_text(text)
    assert message in privml("run", "s.yaml", code=2).err


def test_an_alias_bomb_is_refused(privml):
    levels = [f"l{i}: &l{i} [{', '.join([f'*l{i - 1}'] * 9)}]" for i in range(1, 12)]
    Path("s.yaml").write_text("\n".join(["l0: &l0 [x]", *levels]))
    assert "Use fewer aliases" in privml("run", "s.yaml", code=2).err


@pytest.mark.parametrize("key", ["vary", "methods.ridge.tune"])
def test_a_grid_of_a_billion_is_refused(privml, key):
    Path("s.yaml").write_text(BASE)
    grid = {name: list(range(1000)) for name in ("alpha", "tol", "max_iter")}
    assert "the limit" in privml("run", "s.yaml", "--set", f"{key}={grid}", code=2).err


def test_extends_adds_a_method_and_data_to_a_papers_table(privml):
    privml("new", "mine")
    Path("more.yaml").write_text(
        "extends: table5.3\n"
        "datasets: [{file: mine-example.csv, target: Y, privileged: hint}]\n"
        "methods: {mine: {estimator: 'mine_model:MyModel'}}\n"
    )
    spec, paper = load_spec("more.yaml"), load_spec("table5.3")
    assert list(spec.methods) == [*paper.methods, "mine"]
    assert [d.id for d in spec.datasets] == ["mine-example", *(d.id for d in paper.datasets)]
    assert not spec.origin.altered
    result = privml(
        "run", "more.yaml", "--quick", "--json", "-j", 1, "--set", "vary.missing_rate=0.2"
    ).json
    assert (result["id"], result["datasets"]["mine-example"]["kind"]) == ("more", "user")
    assert {"mine", "semi-supervised-shuffled"} <= {cell["method"] for cell in result["cells"]}


def test_set_wins_over_quick():
    spec = load_spec("table5.3", quick=True, changes=["protocol.repeats=7"])
    assert spec.protocol.model_extra["repeats"] == 7
    assert spec.origin.altered


@pytest.mark.parametrize("name", bundled_specs())
def test_each_bundled_spec_is_complete(name):
    spec = load_spec(name)
    assert (spec.id, bool(spec.title), bool(spec.source)) == (name, True, True)
    assert load_spec(name, quick=True).id == name
