"""Reads a graph that was typed as text."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from aisearch.costs import as_number, written
from aisearch.errors import InputError, brief, suggestion
from aisearch.typed import NUMBER, read_cost, read_number, typed_lines

if TYPE_CHECKING:
    import networkx as nx

SECTIONS = ("edges", "h", "pos")

Line = tuple[int, list[str]]


def parse_graph(text: str, directed: bool = False) -> nx.Graph[str]:
    """A graph from lines such as ``S A 3``: two nodes and, on every line or on none, a cost.

    Commas, semicolons or tabs may separate the parts instead; then names may hold spaces. Lines
    after ``[h]`` give a node and its estimate; after ``[pos]``, a node and its x and y.

    >>> roads = parse_graph('''
    ...     Ha Noi, Nam Dinh, 90   # a comment
    ...     [h]
    ...     Ha Noi, 75
    ... ''')
    >>> roads["Ha Noi"]["Nam Dinh"], roads.nodes["Ha Noi"]
    ({'weight': 90}, {'h': 75})
    """
    import networkx as nx

    sections = _sections(text)
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    _add_edges(graph, sections["edges"])
    _add_facts(graph, "h", sections["h"], "A 5", _estimate)
    _add_facts(graph, "pos", sections["pos"], "A 10 20", _position)
    return graph


def _sections(text: str) -> dict[str, list[Line]]:
    """The lines that say something, with their numbers, under each heading."""
    sections: dict[str, list[Line]] = {name: [] for name in SECTIONS}
    current = sections["edges"]
    for number, line in typed_lines(text, "S A 3"):
        if heading := re.fullmatch(r"\[\s*(\w+)\s*\][,;\s]*", line):
            if (name := heading[1].lower()) not in SECTIONS:
                raise InputError(
                    f"Line {number}: [{name}] is not known. {suggestion(name, SECTIONS)}"
                )
            current = sections[name]
        else:
            current.append(_split(number, line))
    return sections


def _split(number: int, line: str) -> Line:
    """A line's parts, at its first kind of separator outside quotes."""
    line = line.rstrip(",; \t")
    if '"' not in line and "," not in line and ";" not in line and "\t" not in line:
        return number, line.split()
    bare = re.sub('"[^"]*"', "_", line).replace(",\t", ",")
    sign = next((sign for sign in ";\t," if sign in bare), " ")
    # Three words that end in a number: tabs and spaces look alike, and 1,5 is no pair of nodes.
    if re.fullmatch(r"[^\s,;]+\s+[^\s,;]+\s+[\d.]+(,\d+)?", bare):
        sign = " "
    line = line if sign == "\t" else line.replace("\t", " ")
    try:
        parts = next(csv.reader([line], delimiter=sign, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"Line {number} cannot be read ({error}). Type it again.") from None
    return number, [part.strip() for part in parts if part or sign != "\t"]


def _add_edges(graph: nx.Graph[str], lines: list[Line]) -> None:
    if not lines:
        raise InputError("The text has no edges. Write one on each line, such as: S A 3")
    weighted = any(len(parts) == 3 for _, parts in lines)
    spellings: dict[str, str] = {}
    for number, parts in lines:
        if len(parts) not in (2, 3) or not all(parts[:2]):
            raise InputError(
                f"Line {number}: {brief(parts)} is not two nodes and a cost. Write S A 3 or, if a "
                "name has spaces, put commas on every line: Ha Noi, Nam Dinh, 90"
            )
        u, v, *rest = parts
        if weighted and not rest:
            raise InputError(
                f"Line {number}: the cost from {brief(u)} to {brief(v)} is missing. "
                "Give every edge a cost, or none."
            )
        if re.fullmatch("<?[-=]+>?|[→↔–]", v):
            raise InputError(f"Line {number}: leave out the {v!r}. Write an edge as: S A 3")
        for name in (u, v):
            # a and A may well be two nodes, but hardly Arad and ARAD.
            if len(name) > 2 and (other := spellings.setdefault(name.casefold(), name)) != name:
                raise InputError(
                    f"Line {number}: {brief(name)} and {brief(other)} differ only in capitals. "
                    "Spell one node in one way, or give two nodes different names."
                )
        data = {"weight": read_cost(rest[0], number)} if rest else {}
        if graph.has_edge(u, v) and graph[u][v] != data:
            mend = "" if graph.is_directed() else ", or pass directed=True if each way has its own"
            raise InputError(
                f"Line {number}: the edge from {brief(u)} to {brief(v)} already has the cost "
                f"{written(graph[u][v]['weight'])}. Keep one of the two costs{mend}."
            )
        graph.add_edge(u, v, **data)
    if not weighted and all(_hides_a_cost(*parts) for _, parts in lines):
        number, (u, v) = lines[0]
        raise InputError(
            f"Line {number} reads as an edge from {brief(u)} to {brief(v)}, with no cost. Put the "
            "same separator between two nodes and a cost: S A 3, or Ha Noi, Nam Dinh, 90"
        )


def _hides_a_cost(u: str, v: str) -> bool:
    """Do two names look like ``S-A 1``, ``S, A 1`` or ``S A 1; A B 2``?"""
    words = [*re.split(r"[-–>→\s]+", u), *v.split()]
    return len(words) % 3 == 0 and all(map(NUMBER.fullmatch, words[2::3]))


def _estimate(words: list[str], place: str) -> Any:
    return as_number(read_number(words[0]), f"{place}: h")


def _position(words: list[str], place: str) -> tuple[float, ...]:
    point = tuple(
        as_number(read_number(word), f"{place}: a position", signed=True) for word in words
    )
    if not all(abs(x) < 1e100 for x in point):
        raise InputError(f"{place}: a position is too large. Use ordinary numbers.")
    return point


def _add_facts(
    graph: nx.Graph[str],
    key: str,
    lines: list[Line],
    example: str,
    read: Callable[[list[str], str], object],
) -> None:
    """The lines of one section, as an attribute of the nodes."""
    for number, parts in lines:
        if len(parts) != len(example.split()):
            raise InputError(f"Line {number}: under [{key}], write a line such as: {example}")
        node, *words = parts
        if node not in graph:
            raise InputError(f"Line {number}: no edge has {brief(node)}. {suggestion(node, graph)}")
        value = read(words, f"Line {number}")
        if graph.nodes[node].setdefault(key, value) != value:
            raise InputError(f"Line {number}: {brief(node)} already has its {key}. Keep only one.")
