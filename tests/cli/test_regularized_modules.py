from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import rdata

from privml_cli.inputs.networks import read_layers
from tests.samples.networks import (
    FAMILY,
    LEFT,
    LINKS,
    RIGHT,
    expression_tables,
    study,
    ties,
    write_rows,
)


def links_of(network):
    return {
        (network.nodes[i], network.nodes[j]): w for (i, j), w in network.weights.todok().items()
    }


def test_the_documented_command_on_expression_tables(privml):
    expression_tables()
    command = ["regularized", "modules", "liver.csv", "fat.csv", "--start", "FOS"]
    command += ["--gene-sets", "go.gmt"]
    assert "Module of FOS: 15 nodes" in privml(*command).out
    (module,) = privml(*command, "--json").json
    assert set(module["members"]) == set(FAMILY)
    assert [network["name"] for network in module["networks"]] == ["liver", "fat"]
    best = module["enrichment"][0]
    assert (best["name"], len(best["shared"]), best["size"]) == ("family", 14, 14)
    assert best["q"] < 1e-10


def test_the_documented_command_on_an_edge_list(privml):
    ties()
    command = ["regularized", "modules", "ties.csv", "--start", "a,b", "--start", "z"]
    command += ["--max-size", 8]
    first, second = privml(*command, "-o", "members.csv", "--json").json
    assert (sorted(first["members"]), sorted(second["members"])) == (LEFT, RIGHT)
    parts = {part["name"]: (part["contribution"], part["density"]) for part in first["networks"]}
    assert parts["noise"] == pytest.approx((0.1 / 3, 0)) and parts["mail"][1] == 1
    assert Path("members.csv").read_text().startswith('start,rank,node\n"a,b",1,a\n"a,b",2,b\n')


@pytest.mark.parametrize(
    "text",
    [
        "source,target,weight\n1,b,2\nb,NA,0.5\n",
        "Gene B;Gene A;Score;note\nb;1;2;x\nb;NA;0,5;y\n1;b;1;again\n",
        "protein1 protein2 combined_score\n1 b 2\nb 1 2\nNA b 0.5\nNA 1 0\n",
        "#node1\tnode2\tweight\n1\tb\t2\nb\tNA\t.5\n",
    ],
)
def test_edge_lists_as_people_have_them(text):
    Path("links.txt").write_text(text)
    (network,) = read_layers([Path("links.txt")])
    assert links_of(network) == {("1", "b"): 2, ("b", "1"): 2, ("b", "NA"): 0.5, ("NA", "b"): 0.5}


@pytest.mark.parametrize(
    "text", ["id,0,7,14\n71,1.5,2,3\n9,4,,6\n", "a,b,c,gene\n1.5,2,3.0,71\n4,,6,9\n"]
)
def test_an_expression_tables_genes_are_told_from_its_samples(text):
    Path("x.csv").write_text(text)
    (found,) = read_layers([Path("x.csv")])
    assert found.nodes == ["71", "9"]
    np.testing.assert_array_equal(found.levels, [[1.5, 2, 3], [4, np.nan, 6]])


def test_contributions_that_do_not_settle_are_reported(privml, monkeypatch):
    monkeypatch.setattr("privml_cli.algorithms.modules.chains.RECOVERY", 1e-6)
    write_rows("x.csv", ["from", "to"], [*LINKS, *combinations("hijklmno", 2)])
    write_rows("y.csv", ["from", "to"], zip(LEFT, RIGHT, strict=True))
    answer = privml("regularized", "modules", "x.csv", "y.csv", "--start", "a")
    assert "around a did not settle" in answer.err and "Module of a" in answer.out


def test_files_of_one_name_stay_apart():
    Path("old").mkdir()
    paths = [write_rows(name, ["from", "to"], LINKS) for name in ("x.csv", "old/x.csv")]
    assert [layer.name for layer in read_layers(paths)] == ["x (x.csv)", "x (old/x.csv)"]


def test_a_node_stays_text_in_the_csv(privml):
    write_rows("x.csv", ["from", "to"], [("=1+1", '"p,q"')])
    privml("regularized", "modules", "x.csv", "--start", "p,q", "-o", "out.csv")
    assert Path("out.csv").read_text().endswith(",2,'=1+1\n")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("x.csv", "a,b\nc,d\n", "starts with the line source,target"),
        ("x.csv", "a,0.3,0.1,2\nb,1,2,4\nc,3,1,1\n", "neither kind"),
        ("x.csv", "s,t,u,v\n0.3,0.1,2.5,1.5\n", "neither kind"),
        ("x.csv", "from,to,weight\na,b,-1\n", "x.csv:2: column 'weight': give a weight"),
        ("x.csv", "from,to,strength\na,b,3\n", "Name it weight"),
        ("x.csv", "from,to,layer\na,b,x\nb,c,\n", "x.csv:3: column 'layer'"),
        ("x.csv", "from,to\na,b\n,c\n", "x.csv:3: column 'from': the cell is empty"),
        ("x.csv", "from,to\nA,b\n", "no network has the node 'a'. Did you mean 'A'?"),
        ("x.csv", "from,to\na,a\nb,c\n", "'a' has no link"),
        (
            "x.csv",
            "gene,s,t,u\na,1,2,3\na,3,1,2\n",
            "x.csv:3: column 'gene': 'a' is also on line 2",
        ),
        ("x.csv", "gene,s,t,u\na,1,2,3\nb,3,3,3\n", "Fewer than two genes vary"),
        ("x.mpx", "#EDGES\na,b\n", "x.mpx:2: write a link"),
        ("x.mpx", "#TYPE\nmultilayer\n#EDGES\na,x,b,y\n", "between layers"),
        ("x.mpx", "#EDGE ATTRIBUTES\nweight,NUMERIC\n#EDGES\na,b,x,2\n", "weights"),
        ("x.mpx", "#ACTORS\na\n", "no links"),
        ("x.rda", "text", "cannot be read as R data"),
    ],
)
def test_a_bad_network_is_named_with_its_cause(privml, name, text, cause):
    Path(name).write_text(text)
    answer = privml("regularized", "modules", name, "--start", "a", code=2)
    assert cause.lower() in answer.err.lower()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no gene set"),
        ("set,about,a,b\n", "x.gmt:1: write a set's name"),
        ('one\t"open\ta\ntwo\tabout\tb\n', "none closes it"),
        ("set\t\ta\nset\t\tb\n", "x.gmt:2: there is another set"),
        ("set\t\t7157\t2353\n", "same kind of identifier"),
    ],
)
def test_bad_gene_sets_are_named_with_their_cause(privml, text, cause):
    write_rows("x.csv", ["from", "to"], LINKS)
    Path("x.gmt").write_text(text)
    command = ["regularized", "modules", "x.csv", "--start", "a", "--gene-sets", "x.gmt"]
    assert cause in privml(*command, code=2).err


def test_an_input_is_never_overwritten(privml):
    before = write_rows("x.csv", ["from", "to"], LINKS).read_text()
    privml("regularized", "modules", "x.csv", "--start", "a", "-o", "x.csv", code=2)
    assert Path("x.csv").read_text() == before


def test_from_the_r_file_and_a_gmt_file_to_the_table(privml, mirror, tmp_path):
    family = ["YBR009C", "YPL256C", "YPR119W", *FAMILY[3:]]
    rdata.write_rda("Spellman.rda", {"all": {"alpha": study(0, family), "elu": study(1, family)}})
    mirror("spellman4", tmp_path)
    privml("data", "fetch", "spellman4")
    privml("data", "add", "spellman4", write_rows("sets.gmt", ["cycle", "", *family], [], "\t"))
    run = ["run", "regularized.modules", "--dataset", "spellman4", "--jobs", 1, "--json"]
    cells = privml(*run).json["cells"]
    found = {c["metric"]: c["values"][0] for c in cells if c["setting"]["start"] == "YBR009C"}
    assert found["module_size"] == 15 and found["enriched"].startswith("cycle (q = ")


def test_from_the_downloaded_file_to_the_table(privml, mirror, tmp_path):
    groups = dict.fromkeys(LEFT, "G1") | dict.fromkeys(RIGHT, "G2") | {"p": "NA", "q": "G8"}
    lines = ["#ACTOR ATTRIBUTES", "group,STRING", "", "#ACTORS", "-- a comment"]
    lines += [*(f"{person},{group},PhD" for person, group in groups.items()), "#EDGES"]
    lines += [f"{a},{b},{layer}" for layer in ("lunch", "work") for a, b in LINKS]
    Path("aucs.mpx").write_text("\n".join(lines))
    mirror("aucs", tmp_path)
    privml("data", "fetch", "aucs")
    run = ["run", "regularized.modules", "--dataset", "aucs", "--set", "vary.corrupted=[0]"]
    cells = privml(*run, "--jobs", 1, "--json").json["cells"]
    assert [cell["values"] for cell in cells if cell["metric"] == "module_f1"] == [[1, 1]] * 5


def test_both_ways_to_store_an_accent_name_one_node(privml):
    Path("links.csv").write_text("source,target\nZo\u00eb,a\nZoe\u0308,b\na,b\n", "utf-8")
    (module,) = privml("regularized", "modules", "links.csv", "--start", "Zoe\u0308", "--json").json
    assert sorted(module["members"]) == ["Zo\u00eb", "a", "b"]
