"""MkDocs hooks. The site has the repository's layout, so that one link works in both."""

import inspect
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

import privml_cli
from privml_cli import algorithms

ROOT = Path(__file__).parents[1]
PUBLISHED = [
    "*.md",
    "LICENSE",
    "benchmarks/README.md",
    "docs/*.md",
    "docs/*.png",
    "tables/*",
    "experiments/*/*.yaml",
]
JOBS = "Jobs on your files"
#: Each further page of the API, and the folders of `algorithms` whose public names it shows.
API_PAGES = {
    "Learning with PI": ["svplus", "transfer", "ensemble"],
    "Aesthetics": ["aesthetics"],
    "Music": ["music"],
    "Objects": ["objects"],
    "Multi-label ranking": ["ranking"],
    "Active learning": ["active"],
    "Weak supervision": ["expansion", "committee", "classifiers", "transductive"],
    "Labels and bags": ["multilabel", "miml"],
    "Networks": ["modules"],
    "CT": ["tomography"],
    "Neighbours and graphs": ["shared"],
}


def on_config(config: MkDocsConfig) -> None:
    config.nav.append({"API": [{title: _address(title)} for title in [JOBS, *API_PAGES]]})


def on_files(files: Files, config: MkDocsConfig) -> Files:
    theme = [file for file in files if file.src_dir != config.docs_dir]
    paths = sorted(path.relative_to(ROOT) for pattern in PUBLISHED for path in ROOT.glob(pattern))
    pages = [File(path.as_posix(), str(ROOT), config.site_dir, False) for path in paths]
    api = [File.generated(config, _address(title), content=text) for title, text in _api().items()]
    return Files([*theme, *pages, *api])


def on_page_markdown(markdown: str, **_: object) -> str:
    """`no-test` after a block's language speaks to the tests alone."""
    return markdown.replace(" no-test\n", "\n")


def _api() -> dict[str, str]:
    page_of = {folder: title for title, folders in API_PAGES.items() for folder in folders}
    texts = {title: f"# {title}\n" for title in [JOBS, *API_PAGES]}
    for name in privml_cli.__all__:
        texts[JOBS] += _entry(getattr(privml_cli, name))
    for name in algorithms.__all__:
        public = getattr(algorithms, name)
        texts[page_of[public.__module__.split(".")[2]]] += _entry(public)
    return texts


def _entry(public: type) -> str:
    options = f"options: {{members: {_methods(public)}}}"
    return f"\n::: {public.__module__}.{public.__name__}\n    {options}\n"


def _methods(public: object) -> list[str]:
    """The public methods that privml defines, and not those of scikit-learn or torch."""
    return [
        name
        for name, method in inspect.getmembers(public, inspect.isroutine)
        if not name.startswith("_") and (method.__module__ or "").startswith("privml_cli")
    ]


def _address(title: str) -> str:
    return f"api/{title.lower().replace(' ', '-')}.md"
