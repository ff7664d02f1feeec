"""The report page, and a folder's README."""

import html
import json
import math
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from privml_cli.report.drawing import Picture, render
from privml_cli.report.forest import claims_forest, pi_forest, place
from privml_cli.report.index import write_index
from privml_cli.report.output import save_result, stored_results
from privml_cli.report.scoreboard import works_of
from tests.samples.results import cell, result, study

STORED = Path(__file__).parents[1] / "stored" / "1" / "study.json"
MARKUP = "<script>alert(1)</script> & x"
PAPER = {"chapter": "c", "work": "Them 2020", "source": "Them 2020", "kind": "paper"}
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom "
    "--disable-background-networking --disable-component-update --virtual-time-budget=2000"
)
#: Uses the page as a reader would, in a frame as narrow as a phone, and prints what it saw.
READER = """<body><script>
const frame = document.createElement("iframe");
frame.width = 360;
frame.srcdoc = PAGE;
frame.onload = async () => {
  const view = frame.contentWindow, page = view.document, form = page.forms.filter;
  const all = selector => [...page.querySelectorAll(selector)];
  const visible = () => all("article").filter(a => a.checkVisibility()).map(a => a.id);
  const paper = () => view.getComputedStyle(page.body).backgroundColor;
  const ask = (name, value) => {
    form.reset();
    form.elements[name].value = value;
    form.dispatchEvent(new Event("input"));
    return visible();
  };
  const seen = {
    scripts: page.scripts.length,
    sideways: page.documentElement.scrollWidth > view.innerWidth,
    scoreboard: all("#scoreboard tbody tr").map(row => row.innerText.replace(/\\s+/g, " ")),
    heads: all("#table-mine > .scroll th[scope=row]").map(cell => cell.textContent),
    images: all("img").map(image => image.naturalWidth),
    links: all("a.band").map(a => page.getElementById(decodeURI(a.hash.slice(1))).id),
    folded: all("details").every(details => !details.open),
    search: ask("words", "ORACLE note"), tag: ask("tag", "differs"), work: ask("work", "work-1"),
  };
  const [line] = all("#claims g line"), [zero] = all("#claims .zero");
  seen.right_of_zero = line.getBoundingClientRect().left > zero.getBoundingClientRect().right;
  all("a.band")[0].addEventListener("click", event => event.preventDefault());
  all("a.band")[0].click();
  seen.after_link = visible();
  seen.themes = [paper(), (page.getElementById("theme").click(), paper())];
  Object.defineProperty(view.navigator, "clipboard", {
    value: { writeText: async text => { seen.copied = text; } },
  });
  all("#table-mine .copy")[0].click();
  document.body.textContent = JSON.stringify(seen);
};
document.body.append(frame);
</script></body>"""


@pytest.fixture
def folder():
    """A paper's two tables, a quick run of one of them, and a user's table with a figure."""
    matched = [cell(m, 0.5, published=0.5, verdict=m) for m in ("matches", "differs")]
    wide = [cell(MARKUP, 0.5, setting={"k": k}) for k in range(20)]
    mine = result(wide, id="mine", title=MARKUP, figures=[{"id": "f", "caption": MARKUP}])
    save_result(study(id="a b", **PAPER), {}, Path("tables"))
    save_result(study(id="a b", quick=True, **PAPER), {}, Path("tables"))
    save_result(result(matched, id="cells", **PAPER), {}, Path("tables"))
    save_result(mine, {"f": Picture(render(lambda figure: None), b"")}, Path("tables"))
    return Path("tables")


def test_the_scoreboard_counts_each_full_table_once(folder):
    shutil.copy(folder / "a b.json", folder / "a b.partial.json")
    (folder / "a b.partial.tex").touch()
    yours, theirs = works_of(stored_results(folder))
    assert (yours.name, yours.data) == ("Your tables", {"yours": ["d"]})
    assert (theirs.name, len(theirs.results)) == ("Them 2020", 4)
    assert theirs.cells == {"matches": 1, "differs": 1}
    assert theirs.claims == {"hold": 1, "in part": 0, "fail": 0, "open": 0}


@pytest.mark.parametrize("forest", [claims_forest, pi_forest])
def test_a_lower_error_lies_to_the_right_by_its_points(forest):
    ((band,),) = forest(works_of({"t": study()})).values()
    (line,) = band.lines
    assert (line.at, line.ends, line.tone) == (place(10), (place(8), place(12)), "good")
    assert place(-math.inf) == place(-100) < place(0) == 50 < place(8) < place(100) < 100


def test_the_readme_has_the_scoreboard_the_plots_and_the_index(folder):
    write_index(folder)
    readme = (folder / "README.md").read_text()
    assert "| Them 2020 | 2 | 1 of 2 | 1 | – | – | – | the paper's: d |" in readme
    assert "[a b](<a b.md>)" in readme
    assert "<script>" not in readme
    for name in re.findall(r"\((\w+\.svg)\)", readme) or ["no plot"]:
        assert len(ElementTree.parse(folder / name).findall(".//{*}circle")) == 1


def test_a_result_of_format_1_gets_the_page_too(privml):
    Path("tables").mkdir()
    shutil.copy(STORED, "tables")
    Path("tables/study.tex").touch()
    page = Path(privml("report").out.strip()).read_text()
    assert all(text in page for text in ("Your tables", "A stored study", 'id="pi"'))


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_works_in_a_browser(privml, folder, tmp_path):
    page = Path(privml("report").out.strip()).read_text()
    assert not re.search(r'(src|srcset|href)="(?!#|data:)|url\(|@import', page)
    reader = tmp_path / "reader.html"
    reader.write_text(READER.replace("PAGE", json.dumps(page).replace("<", "\\u003c")))
    flags = FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0)
    command = ["chromium", *flags, f"--user-data-dir={tmp_path}/profile", reader.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=180).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.S)[1]))
    light, dark = seen.pop("themes")
    assert light != dark
    assert min(seen.pop("images")) > 100
    assert seen == {
        "scripts": 1,
        "sideways": False,
        "scoreboard": [
            "Your tables 1 table Yours: d",
            "Them 2020 3 tables, 1 not counted 1 of 2 cells matched 1 hold The paper's: d",
        ],
        "heads": [MARKUP],
        "links": ["table-a b", "table-a b"],
        "folded": True,
        "search": ["table-a b", "table-a b.quick"],
        "tag": ["table-cells"],
        "work": ["table-mine"],
        "right_of_zero": True,
        "after_link": ["table-mine", "table-a b", "table-a b.quick", "table-cells"],
        "copied": (folder / "mine.tex").read_text(),
    }
