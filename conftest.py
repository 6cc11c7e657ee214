"""Settings for all tests, those in docstrings and docs included."""

import os

import pytest
from hypothesis import settings

import aisearch

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def public_names(doctest_namespace):
    """The examples in docstrings may use the package's public names without importing them."""
    for module in (aisearch, aisearch.domains):
        doctest_namespace.update({name: getattr(module, name) for name in module.__all__})


@pytest.fixture(scope="session")
def needs():
    """Passes on a tool that was found. Without it a test is skipped, except in CI."""

    def needs(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return found

    return needs
