from pathlib import Path

from privml_cli.storage.sources import Scanner


def test_the_scan_follows_every_kind_of_import(tmp_path):
    files = {
        "top.py": "import pack.a\ndef f():\n    return importlib.import_module('late')",
        "late.py": "from privml_cli.algorithms import laplacian",
        "pack/__init__.py": "",
        "pack/a.py": "from . import b\nfrom .c import name",
        "pack/b.py": "from sklearn.svm import SVR",
        "pack/c.py": "import top",
        "pack/unused.py": "import torch",
    }
    Path("pack").mkdir()
    for name, text in files.items():
        Path(name).write_text(text)
    code = Scanner([tmp_path]).code(["top:f"])
    own = {name for name in code.modules if not name.startswith("privml_cli")}
    assert own == {"top", "late", "pack", "pack.a", "pack.b", "pack.c"}
    assert "privml_cli.algorithms.shared.graph" in code.modules
    assert {"sklearn", "numba", "numpy"} <= set(code.libraries)
    assert "torch" not in code.libraries
