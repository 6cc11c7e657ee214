"""The examples in docstrings may use the package's public names without importing them."""

import pytest

import aisearch


@pytest.fixture(autouse=True)
def public_names(doctest_namespace):
    for module in (aisearch, aisearch.domains):
        doctest_namespace.update({name: getattr(module, name) for name in module.__all__})
