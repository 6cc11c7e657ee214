"""The lectures' two AND/OR graphs, read from ``data/``."""

from aisearch.andor.notation import parse_and_or
from aisearch.andor.reduction import Reduction
from aisearch.typed import data_text


def lecture_graph() -> Reduction:
    """The tree a to o of Lê Thanh Hương's lectures. Sum and max cost choose different solutions.

    >>> list(lecture_graph().ways("b"))
    [[('d', 6), ('e', 3)]]
    """
    return parse_and_or(data_text("lecture_graph"))


def hope_tree() -> Reduction:
    """The example of Qi Yutao's lectures, which expands two levels at a time.

    >>> ao_star(hope_tree(), levels=2).cost
    9
    """
    return parse_and_or(data_text("hope_tree"))
