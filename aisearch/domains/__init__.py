"""Ready-made problems, each with how its states look."""

from aisearch.domains.cryptarithms import cryptarithm
from aisearch.domains.grids import grid
from aisearch.domains.maps import romania, vietnam
from aisearch.domains.pouring import jugs
from aisearch.domains.sliding import puzzle
from aisearch.domains.towers import hanoi, hanoi_reduction
from aisearch.domains.trees import hope_tree, lecture_graph

__all__ = [
    "cryptarithm",
    "grid",
    "hanoi",
    "hanoi_reduction",
    "hope_tree",
    "jugs",
    "lecture_graph",
    "puzzle",
    "romania",
    "vietnam",
]
