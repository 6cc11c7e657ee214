"""Random AND/OR graphs, and their answers by brute force."""

from itertools import product
from math import inf

from hypothesis import strategies as st

COMBINE = {"sum": sum, "max": max}


@st.composite
def graphs(draw, cycles=True, shared=True):
    """Ways and primitives, with dead ends, free edges and mixed nodes. The start is 0."""
    rng = draw(st.randoms(use_true_random=True))
    n = rng.randint(3, 8 if shared else 16)
    primitives = {i for i in range(1, n) if rng.random() < 0.15 + 0.5 * i / n}
    unused, ways = list(range(1, n)), {}
    for i in sorted(set(range(n)) - primitives):
        ways[i] = []
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3]) or i == 0):
            pool = [j for j in (range(n) if shared else unused[:3]) if cycles or j > i]
            subs = rng.sample(pool, min(len(pool), rng.choice([1, 1, 2, 2, 3])))
            unused = [j for j in unused if j not in subs]
            ways[i] += [{j: rng.choice([0, 0, 1, 2, 3, 5]) for j in subs}] * bool(subs)
    return ways, primitives


def brute_cost(ways, primitives, node, model, above=()):
    """The least cost over the graph unfolded into a tree, in which no node is its own ancestor."""
    if node in primitives:
        return 0
    if node in above:
        return inf
    return min(
        (
            COMBINE[model](
                c + brute_cost(ways, primitives, s, model, (*above, node)) for s, c in way.items()
            )
            for way in ways.get(node, [])
        ),
        default=inf,
    )


def brute_height(ways, primitives, node):
    unit = {p: [dict.fromkeys(way, 1) for way in own] for p, own in ways.items()}
    return brute_cost(unit, primitives, node, "max")


def brute_trees(ways, primitives):
    """Each solution tree, as its set of (problem, way number), by trying every choice at once."""
    inner, trees = [p for p in ways if ways[p]], set()
    for numbers in product(*(range(len(ways[p])) for p in inner)):
        choice = dict(zip(inner, numbers, strict=True))
        only = {p: [ways[p][k]] for p, k in choice.items()}
        if brute_cost(only, primitives, 0, "sum") < inf:
            used = [0]
            for p in used:
                used += [s for s in only.get(p, [{}])[0] if s not in used]
            trees.add(frozenset((p, choice[p]) for p in used if p in choice))
    return trees
