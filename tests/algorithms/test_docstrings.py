"""Each public name of the library is documented in numpydoc's form, and its example runs."""

import doctest
import inspect

import griffe
import pytest
from sklearn.base import BaseEstimator

from privml_cli import algorithms

each_public_name = pytest.mark.parametrize(
    "public",
    [getattr(algorithms, name) for name in algorithms.__all__],
    ids=lambda public: f"{public.__module__.split('.')[2]}-{public.__name__}",
)


@each_public_name
def test_the_docstring_has_each_parameter_and_what_fit_learns(public):
    sections = griffe.Docstring(public.__doc__).parse("numpy", warnings=False)
    parts = {section.kind.value: section.value for section in sections}
    assert sections[0].kind.value == "text", "The objective comes first."
    documented = {parameter.name.lstrip("*") for parameter in parts.get("parameters", [])}
    assert documented == set(inspect.signature(public).parameters)
    assert all(parameter.description for parameter in parts.get("parameters", []))
    if inspect.isfunction(public):
        assert parts.get("returns")
    elif issubclass(public, BaseEstimator):
        assert parts.get("attributes")


@each_public_name
def test_the_example_runs_as_printed(public):
    example = doctest.DocTestParser().get_doctest(public.__doc__, {}, public.__name__, None, 0)
    assert any(step.want for step in example.examples), "No example shows a result."
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    if runner.run(example, out=report.append).failed:
        pytest.fail("".join(report), pytrace=False)
