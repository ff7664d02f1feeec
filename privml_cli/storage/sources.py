"""Fingerprints of code: a module, all local code that it imports, and its libraries' versions.

Nothing is imported. Modules are read as syntax trees, so imports inside functions count too, while
comments, docstrings and layout do not.
"""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from privml_cli.errors import InputError
from privml_cli.storage.changes import stamp
from privml_cli.storage.memo import digest, remember

PACKAGE = Path(__file__).parents[1]
ALWAYS_COUNTED = ("numpy", "scipy")
INSTALL_FOLDERS = {"site-packages", "dist-packages"}


@dataclass(frozen=True)
class Code:
    """A digest for each local module, and a version for each installed library."""

    modules: dict[str, str]
    libraries: dict[str, str]

    @property
    def digest(self) -> str:
        return digest([self.modules, self.libraries])

    @property
    def has_users_modules(self) -> bool:
        return any(name.partition(".")[0] != PACKAGE.name for name in self.modules)


class Scanner:
    """Reads each module once. `folders` hold a user's own modules."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = folders
        self._own: dict[str, Path] = {}
        self._files: dict[str, tuple[Path, object]] = {}  #: each module's file and last good stamp
        self._scanned: dict[str, tuple[str, list[str]] | None] = {}

    def knows(self, module: str) -> bool:
        """Whether `module` is local code, or belongs to an installed library."""
        top = module.partition(".")[0]
        return bool(self._scan(module) if self._roots(top) else find_spec(top))

    def code(self, references: Iterable[str]) -> Code:
        """The code behind modules or `module:name` references."""
        modules: dict[str, str] = {}
        seen = set(ALWAYS_COUNTED)
        queue = [reference.replace(":", ".") for reference in references]
        while queue:
            if (name := queue.pop()) in seen:
                continue
            seen.add(name)
            if "." in name:
                queue.append(name.rpartition(".")[0])
            if scanned := self._scan(name):
                modules[name], imports = scanned
                queue += imports
            elif name in (lazy := _lazy_names()):
                queue.append(lazy[name])
        versions = installed_versions()
        libraries = {name: versions[name] for name in seen - set(modules) if name in versions}
        return Code(dict(sorted(modules.items())), dict(sorted(libraries.items())))

    def own_files(self) -> dict[str, bytes]:
        """The modules read so far from the user's folders, by their path there."""
        return {name: path.read_bytes() for name, path in self._own.items()}

    def paths(self, code: Code) -> set[Path]:
        return {self._files[module][0] for module in code.modules}

    def edited(self, code: Code) -> str | None:
        """A module of `code` whose file now holds other code, if there is one."""
        for module, was in code.modules.items():
            path, stamped = self._files[module]
            if not path.is_file():
                return module
            if stamped != (now := stamp(path)):
                if _summary(path, module)[0] != was:
                    return module
                self._files[module] = path, now
        return None

    def _scan(self, module: str) -> tuple[str, list[str]] | None:
        if module not in self._scanned:
            self._scanned[module] = self._read(module)
        return self._scanned[module]

    def _read(self, module: str) -> tuple[str, list[str]] | None:
        parts = module.split(".")
        for root in self._roots(parts[0]):
            stem = root.joinpath(*parts)
            for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
                if path.is_file():
                    self._files[module] = path, None
                    if root in self.folders and parts[0] != PACKAGE.name:
                        self._own[path.relative_to(root).as_posix()] = path
                        return _summary(path, module)
                    return _first_summary(path, module)
        return None

    def _roots(self, top: str) -> list[Path]:
        """The folders that may hold a top-level package, if it is local code."""
        if top == PACKAGE.name:
            return [PACKAGE.parent]
        beside = [f for f in self.folders if (f / top).is_dir() or (f / f"{top}.py").is_file()]
        return beside + _editable_roots(top)


@cache
def installed_versions() -> dict[str, str]:
    """The version of each installed top-level module."""

    def look_up() -> dict[str, str]:
        from importlib.metadata import packages_distributions, version

        return {top: version(names[0]) for top, names in packages_distributions().items()}

    # Installing or removing a package touches its folder, which spares the slow look-up.
    folders = [p for p in map(Path, sys.path) if p.name in INSTALL_FOLDERS and p.is_dir()]
    return remember(["versions", [(f, f.stat().st_mtime_ns) for f in folders]], look_up)


@cache
def _editable_roots(top: str) -> list[Path]:
    """Where `top` lies if it comes from PYTHONPATH or an editable install, and so may be edited."""
    if not top.isidentifier() or top in sys.stdlib_module_names or top == "__main__":
        return []
    if (found := find_spec(top)) is None:
        return []
    places = found.submodule_search_locations or filter(None, [found.origin])
    return [Path(p).parent for p in places if INSTALL_FOLDERS.isdisjoint(Path(p).parts)]


def _summary(path: Path, module: str) -> tuple[str, list[str]]:
    source = path.read_bytes()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]

    def parse() -> tuple[str, list[str]]:
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise InputError(f"{path}:{error.lineno}: {error.msg}. Mend the module.") from None
        for node in ast.walk(tree):
            documented = isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
            if documented and ast.get_docstring(node) is not None:  # type: ignore[arg-type]
                del node.body[0]  # type: ignore[attr-defined]
        return digest(ast.dump(tree)), sorted(set(_imports(tree, package)))

    # Each release of Python writes out a tree in its own way.
    key = ["source", sys.version_info[:2], package, hashlib.sha256(source).hexdigest()]
    return remember(key, parse)


#: Only the modules beside a spec are imported afresh. Any other stays as this process first saw it.
_first_summary = cache(_summary)


@cache
def _lazy_names() -> dict[str, str]:
    """What each name of the library stands for. Importing one loads no other."""
    library = f"{PACKAGE.name}.algorithms"
    _, imports = _summary(PACKAGE / "algorithms" / "__init__.pyi", library)
    return {f"{library}.{name.rpartition('.')[2]}": name for name in imports}


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    """Every name that may be an imported module; `from a import b` gives both `a` and `a.b`."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level) if package or not level:
                base = resolve_name("." * level + (module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Call(
                func=ast.Name(id="import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(name))],
            ):
                yield name
