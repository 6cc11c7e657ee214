"""Endless, deep and huge searches."""

import gc
import subprocess
import sys
import tracemalloc
from itertools import count

import networkx as nx
import pytest
from graphs import SEARCHES

import aisearch as ai
from aisearch import progress


def endless(moves):
    return ai.Problem(
        0, lambda n: False, moves, lambda n: 0, goals=[-1], back=lambda n: [("", n - 1, 1)]
    )


def onwards(n):
    return [("+1", n + 1, 1), ("+2", n + 2, 1)]


def without_end(n):
    return (("jump", n + k, 1) for k in count(1))


@pytest.mark.parametrize("moves", [onwards, without_end])
@pytest.mark.parametrize("name", SEARCHES)
def test_an_endless_search_gives_up(name, moves):
    run = SEARCHES[name](endless(moves), limit=500)
    assert run.status == "gave up"
    assert run.generated == 500 or name in ("dls", "hill_climb")
    assert run.reason in str(run.table())


@pytest.mark.parametrize("moves", [onwards, without_end])
@pytest.mark.parametrize("whole", [ai.state_space, ai.audit])
def test_an_endless_space_is_an_error(whole, moves):
    with pytest.raises(ai.InputError, match="limit=500"):
        whole(endless(moves), limit=500)


def test_a_limit_that_is_just_enough_changes_nothing():
    trip = ai.domains.romania()
    needed = ai.astar(trip).generated
    assert ai.astar(trip, limit=needed).cost == 418
    assert ai.astar(trip, limit=needed - 1).status == "gave up"


def test_states_that_grow_do_not_fill_the_memory():
    run = ai.dfs(ai.Problem("", lambda s: False, lambda s: [("", s + "a" * 500, 1)]))
    assert run.status == "gave up"
    assert "keep growing" in run.reason
    assert run.generated < 10_000


@pytest.mark.parametrize("rules", [{}, {"repeats": "path"}])
@pytest.mark.parametrize("name", [name for name in SEARCHES if name != "ids"])
def test_a_path_20000_deep(name, rules):
    trip = ai.route(nx.path_graph(20_001), 0, 20_000, h=lambda n: 20_000 - n)
    run = ai.dls(trip, 20_000, **rules) if name == "dls" else SEARCHES[name](trip, **rules)
    assert run.path == list(range(20_001))


def test_the_views_of_a_huge_run_are_cut_short_and_say_so():
    run = ai.bfs(ai.route(nx.path_graph(20_001), 0, 20_000))
    assert "first 200 of 20,001 steps" in str(run.table())
    assert "first 500 of 20,001 steps" in run.play().page()
    picture = run.draw()
    words = " ".join(label.get_text() for label in picture.artists[:-1])
    assert "first 5,000 of 20,001 steps" in words
    assert "folded" in words
    assert max(picture.get_size_inches()) < 20


def test_one_step_with_endless_children_is_cut_short():
    run = ai.bfs(endless(without_end), limit=60_000)
    assert "+59,970 more" in str(run.table())
    assert len(run.play().page()) < 1_000_000


def test_past_the_record_the_answer_stays_right():
    trip = ai.domains.romania()
    whole, part = ai.ucs(trip, record=None), ai.ucs(trip, record=3)
    for name in ("path", "cost", "expanded", "generated", "max_open"):
        assert getattr(part, name) == getattr(whole, name)
    assert "first 3 of 13 steps" in str(part.table())
    for ask in (lambda: part.order, part.tree):
        with pytest.raises(ai.InputError, match="record="):
            ask()
    assert ai.ucs(trip, record=13).order == whole.order


def test_deepening_needs_memory_only_for_its_path():
    tracemalloc.start()
    run = ai.ids(
        endless(lambda n: [("", 2 * n + 1, 1), ("", 2 * n + 2, 1)]), limit=50_000, record=0
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.generated == 50_000
    assert peak < 100_000


def test_progress_shows_and_an_interrupt_leaves_nothing_behind(monkeypatch, capsys):
    def moves(n):
        if n > 100:
            raise KeyboardInterrupt
        return onwards(n)

    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    before = gc.get_threshold()
    with pytest.raises(KeyboardInterrupt):
        ai.bfs(endless(moves))
    shown = capsys.readouterr().err.split("\r")
    assert any(line.startswith("Searching") for line in shown)
    assert shown[-2].isspace()
    assert gc.get_threshold() == before


def test_importing_loads_no_heavy_library():
    code = "import sys, aisearch; print({'matplotlib', 'numpy', 'networkx'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
