"""Times the package beside its peers, in one run, and checks that the answers agree.

python benchmarks/speed.py [--seed N] [--movingai FOLDER] [--connect4 FOLDER] [--only WORD]
"""

import argparse
import gc
import math
import random
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import game_peers
import networkx as nx
import peers
from playwright.sync_api import sync_playwright

import aisearch as ai
from aisearch.domains import (
    connect_four,
    grid,
    hanoi_reduction,
    lecture_graph,
    puzzle,
    romania,
    tic_tac_toe,
)


def race(*contenders, seconds=1.5):
    """Each one's best time and its answer. They take turns, so that noise falls on all alike."""
    best, answers = [math.inf] * len(contenders), [None] * len(contenders)
    end, rounds = time.perf_counter() + seconds, 0
    while (rounds := rounds + 1) <= 3 or time.perf_counter() < end:
        for i, contender in enumerate(contenders):
            if rounds > 1 and best[i] > max(1, 10 * min(best)):
                continue
            if best[i] > 0.05:
                gc.collect()
            start = time.perf_counter()
            answers[i] = contender()
            best[i] = min(best[i], time.perf_counter() - start)
    return best, answers


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{0 if seconds > 0.01 else 2}f} ms"


def against(work, ours, rivals):
    times, answers = race(ours, *rivals.values())
    for name, answer in zip(rivals, answers[1:], strict=True):
        assert math.isclose(answer, answers[0]), f"{work}: {name} says {answer}, we {answers[0]}"
    ratios = sorted((t / times[0], name) for t, name in zip(times[1:], rivals, strict=True))
    row(work, ms(times[0]), ", ".join(f"{name} {ratio:.2f}x" for ratio, name in ratios))


def weighted(graph, cost):
    for *_, data in graph.edges(data=True):
        data["weight"] = cost()
    start = max(graph, key=graph.degree)
    distance = nx.single_source_dijkstra_path_length(graph, start)
    return graph, start, max(distance, key=distance.get)


def graphs(rng):
    def whole():
        return rng.randint(1, 100)

    yield "Romania", romania().graph, "Arad", "Bucharest"
    for side in (30, 200):
        yield f"{side}x{side} lattice", *weighted(nx.grid_2d_graph(side, side), whole)
    for n in (2_000, 50_000):
        for kind, cost in (("whole", whole), ("float", rng.random)):
            graph = nx.gnm_random_graph(n, 4 * n, seed=rng)
            yield f"{n:,} random nodes, {kind} costs", *weighted(graph, cost)


def ucs(rng):
    for name, graph, start, goal in graphs(rng):
        trip, rivals = ai.route(graph, start, goal), peers.on_graph(graph, start, goal)
        against(f"UCS, {name}", lambda trip=trip: ai.ucs(trip).cost, rivals)
    against("The same, with route()", lambda: ai.ucs(ai.route(graph, start, goal)).cost, rivals)


def eight_puzzle(rng):
    shuffled = [b for b in (puzzle(rng.sample(range(9), 9)) for _ in range(30)) if b.solvable][:10]
    rivals = peers.on_eight_puzzle()
    for name, boards in (("10 random boards", shuffled), ("31 moves", [puzzle("867254301")])):
        tiles = [board.start for board in boards]
        against(
            f"A*, 8-puzzle, {name}",
            lambda tiles=tiles: sum(ai.astar(puzzle(t)).cost for t in tiles),
            {n: lambda f=f, tiles=tiles: sum(map(f, tiles)) for n, f in rivals.items()},
        )


def grids(rng):
    side = 120
    rows = [[rng.random() > 0.2 for _ in range(side)] for _ in range(side)]
    text = "\n".join("".join("#."[free] for free in row) for row in rows)
    lattice = nx.grid_2d_graph(side, side)
    lattice.remove_nodes_from([(r, c) for r, c in lattice if not rows[r][c]])
    cells = sorted(max(nx.connected_components(lattice), key=len))
    trips = [rng.sample(cells, 2) for _ in range(20)]
    # A new blank line each time, so that our cache of maps does not help from round to round.
    texts = (text + "\n" * i for i in range(10**6))

    def ours():
        fresh = next(texts)
        return sum(ai.astar(grid(fresh, *trip)).cost for trip in trips)

    against(f"A*, 20 trips on a {side}x{side} maze", ours, peers.on_grid(rows, trips))


def recording(rng):
    graph, start, goal = weighted(nx.gnm_random_graph(20_000, 80_000, seed=rng), rng.random)
    cases = {"UCS": (ai.ucs, ai.route(graph, start, goal)), "A*": (ai.astar, puzzle("867254301"))}
    for name, (search, problem) in cases.items():
        (off, on), _ = race(
            *(lambda s=search, p=problem, r=record: s(p, record=r).cost for record in (0, None))
        )
        row(f"{name}, recording every step", ms(on), f"{on / off:.2f}x our time without")


def and_or(rng):
    """No peer solves AND/OR graphs, so this shows how our time grows with the size."""

    def chain(n):
        return ai.Reduction(0, lambda i: i == n, lambda i: [[(i + 1, 1)]], lambda i: n - i)

    def ladder(n):
        def both(p):
            return [[((p[0] + 1, side), 1) for side in (0, 1)]]

        return ai.Reduction((0, 0), lambda p: p[0] == n, both, lambda p: 2 ** (n - p[0] + 1) - 2)

    def tangle(n):
        def way():
            return {rng.randrange(n): rng.randint(1, 9) for _ in range(2)}

        inner = n * 9 // 10
        return ai.and_or({i: [way(), way(), way()] for i in range(inner)}, 0, range(inner, n))

    cases = {
        "a chain 5,000 deep, exact h": (chain(5_000), chain(50_000)),
        "a chain 100 deep, no h": [
            ai.Reduction(0, c.is_primitive, c.ways) for c in (chain(100), chain(1_000))
        ],
        "60 levels of sharing, exact h": (ladder(60), ladder(600)),
        "Hanoi, 10 discs (then 13: 8 times the size)": (hanoi_reduction(10), hanoi_reduction(13)),
    }
    works = [
        (s, name, *sizes) for name, sizes in cases.items() for s in (ai.ao_star, ai.and_or_bfs)
    ]
    works.append((ai.exact_costs, "3,000 random nodes with cycles", tangle(3_000), tangle(30_000)))
    for work, name, small, big in works:
        (usual, tenfold), _ = race(partial(work, small), partial(work, big), seconds=0.5)
        row(f"{work.__name__}, {name}", ms(usual), f"{tenfold / usual:.0f}x at ten times the size")


def games(rng):
    for search in (ai.alphabeta, ai.best_move):
        against(
            f"{search.__name__}, tic-tac-toe",
            lambda s=search: s(tic_tac_toe()).value,
            game_peers.on_tic_tac_toe(),
        )
    openings = ["".join(rng.choices("1234567", k=4)) for _ in range(3)]

    def ours(**options):
        runs = [ai.best_move(connect_four(opening), 8, **options) for opening in openings]
        return sum(game_peers.sign(run.value) for run in runs if run.plies)

    rivals = game_peers.on_connect_four(openings, 8)
    against(
        "best_move, Connect Four, depth 8, estimates of 0",
        partial(ours, evaluate=lambda _: 0),
        rivals,
    )
    against("The same, but we use our evaluation", ours, {"open_spiel": rivals["open_spiel"]})
    board = ai.play(connect_four())
    [reply], _ = race(lambda: (board.restart.click(), board.cells[0, 3].click()))
    row("The default opponent's reply, Connect Four", ms(reply), "")


def pons(folder):
    """Pascal Pons's Connect Four positions. His score is for the player to move."""
    for name, seconds in (("Test_L3_R1", math.inf), ("Test_L2_R1", 2)):
        solved, start = 0, time.perf_counter()
        lines = [line.split() for line in (folder / name).read_text().splitlines()]
        for played, score in lines:
            began = time.perf_counter()
            # More nodes than this would take longer than the time allowed.
            run = ai.best_move(connect_four(played), limit=500_000)
            if run.status == "solved":
                assert run.value * (-1) ** len(played) == int(score), played
                solved += time.perf_counter() - began <= seconds
        within = "" if seconds == math.inf else f" in {seconds} s each"
        row(
            f"Pons's {name}",
            ms(time.perf_counter() - start),
            f"{solved} of {len(lines)} exact{within}",
        )


def views(rng):
    def tree(n):
        graph = nx.DiGraph((rng.randrange(i // 4, i // 2 + 1), i) for i in range(1, n))
        return ai.bfs(ai.Problem(0, lambda s: False, lambda s: [(None, v, 1) for v in graph[s]]))

    runs = {
        "A* on Romania": ai.astar(romania()),
        "AO* on the lecture's graph": ai.ao_star(lecture_graph()),
        "Alpha-beta, 40 nodes": ai.alphabeta(
            ai.game_tree([[rng.sample(range(9), 3) for _ in "abc"] for _ in "abc"])
        ),
        "60 nodes": tree(60),
        "52 boards": ai.dls(puzzle("283/164/7_5", "123/8_4/765"), 5),
        "500 nodes": tree(500),
    }
    for name, run in runs.items():
        times, _ = race(
            lambda run=run: run.table().html(),
            lambda run=run: run.draw(nodes=500).png(),
            lambda run=run: run.play()._repr_html_(),
        )
        shown = zip(("table", "picture", "player"), times, strict=True)
        row(f"Views, {name}", ", ".join(f"{view} {ms(t)}" for view, t in shown), "")
    controls, editor = (
        ai.explore(romania()),
        ai.maze_editor(grid("S" + "." * 19 + ("\n" + "." * 20) * 11, goal=(11, 19)), "bfs"),
    )
    times, _ = race(controls.refresh, editor.cells[5, 5].click)
    row("A widget's answer", f"explorer {ms(times[0])}, maze {ms(times[1])}", "")
    (bare, full), _ = race(
        *(
            lambda c=code: subprocess.run([sys.executable, "-c", c])
            for code in ("", "import aisearch")
        )
    )
    row("import aisearch", ms(full - bare), "")


def player(rng):
    """A step's script and layout in Chromium, if there is one. A frame lasts 17 ms."""
    if not (chromium := shutil.which("chromium")):
        return
    tree = ai.Problem(0, lambda n: False, lambda n: [(k, 2 * n + k, 1) for k in (1, 2) if n < 250])
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(ai.bfs(tree).play().page())
        times = page.evaluate("""() => Array.from({length: 500}, () => {
            const start = performance.now();
            document.getElementById("forward").click();
            document.body.offsetHeight;
            return (performance.now() - start) / 1000;
        })""")
    row(
        "A step of the player, 500 nodes", f"median {ms(median(times))}, worst {ms(max(times))}", ""
    )


def moving_ai(folder):
    """Every scenario in a folder of Moving AI's .map and .map.scen files."""
    errors, start = [], time.perf_counter()
    for scenarios in sorted(folder.glob("*.map.scen")):
        text = scenarios.with_suffix("").read_text()
        for line in filter(None, scenarios.read_text().splitlines()[1:]):
            *_, x, y, goal_x, goal_y, length = line.split()
            trip = grid(text, (int(y), int(x)), (int(goal_y), int(goal_x)), diagonal=True)
            errors.append(abs(ai.astar(trip).cost - float(length)))
    seconds = time.perf_counter() - start
    row(f"{len(errors)} Moving AI scenarios", ms(seconds), f"worst error {max(errors):.1e}")
    assert max(errors) < 1e-3


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--movingai", type=Path, help="a folder of maps and scenarios")
    parser.add_argument("--connect4", type=Path, help="a folder of Pons's test sets")
    parser.add_argument("--only", default="", help="run only the parts with this in their name")
    options = parser.parse_args()
    print(f"Seed {options.seed}, Python {sys.version.split()[0]}, NetworkX {nx.__version__}\n")
    print("| Work | Our time | Ratio (for a peer, its time over ours) |\n| :-- | :-- | :-- |")
    for part in (eight_puzzle, ucs, grids, recording, and_or, games, views, player):
        if options.only in part.__name__:
            part(random.Random(options.seed))
    if options.movingai:
        moving_ai(options.movingai)
    if options.connect4:
        pons(options.connect4)
