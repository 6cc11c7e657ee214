"""What nbval does not see: the lessons' form, their solutions, and that a run is repeatable."""

import ast
import copy
import json
import re

import nbformat
import pytest
from refresh_notebooks import NOTEBOOKS, WIDGET, refreshed

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def shown(cell):
    return "".join(out.get("data", {}).get("text/plain", "") for out in cell.outputs)


def test_the_form_of_a_lesson(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [out for cell in code for out in cell.outputs]
    pages = [out.get("data", {}).get("text/html", "") for out in outputs]
    exercises = tagged(notebook, "exercise")
    assert path.stat().st_size < 2_000_000
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any(out.output_type == "error" or out.get("name") == "stderr" for out in outputs)
    assert WIDGET not in text
    assert sum("<img" in page for page in pages) >= 4
    assert not any('alt=""' in page for page in pages)
    assert len(exercises) >= (1 if path.name.startswith("00") else 4)
    assert len(exercises) == len(tagged(notebook, "hint")) == len(tagged(notebook, "solution"))
    assert len(exercises) == text.count("# Exercise ")
    assert all("not tried yet" in shown(cell) for cell in exercises)
    for link in re.findall(r"\]\(([^)#]+\.ipynb)", text):
        assert path.with_name(link).exists()


def test_the_solutions_pass_and_a_second_run_changes_nothing(path, monkeypatch):
    notebook = nbformat.read(path, 4)
    for cell, solution in zip(
        tagged(notebook, "exercise"), tagged(notebook, "solution"), strict=True
    ):
        [code] = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
        cell.source += f"\n{code}\n{ast.unparse(ast.parse(cell.source).body[-1])}"
    runs = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        runs.append(refreshed(copy.deepcopy(notebook)))
    for cell in tagged(runs[0], "exercise"):
        assert "✓" in shown(cell), cell.source
    pairs = zip(runs[0].cells, runs[1].cells, strict=True)
    assert [a.source for a, b in pairs if json.dumps(a) != json.dumps(b)] == []
