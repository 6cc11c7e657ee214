"""Looks after a long search: its limit, its memory and its line of progress."""

import gc
import sys
from math import inf

from aisearch.progress import Progress
from aisearch.run import LIMIT

# States that grow at every move (a number that doubles, a string that lengthens) would fill the
# memory long before the limit. This is what each node of the limit may weigh, in bytes.
BYTES_A_NODE = 300


class GiveUp(Exception):
    """Ends a search that has neither found a goal nor proved that there is none."""

    def __init__(self, reason: str, **values: object) -> None:
        self.why = reason, values


class Watch:
    """A context for a search, which calls `look` now and then."""

    def __init__(self, limit: int | None, start: object = None) -> None:
        self.limit = inf if limit is None else limit
        self._grown = max(8 * sys.getsizeof(start), 4096)
        self._progress = Progress()
        self._thresholds = gc.get_threshold()

    def look(self, generated: int, state: object) -> float:
        """Takes the count so far and a recent state. Returns the count at which to look again."""
        if generated > self.limit:
            raise GiveUp("limit", n=self.limit)
        size = sys.getsizeof(state)
        if size > self._grown and size * generated > max(self.limit, LIMIT) * BYTES_A_NODE:
            raise GiveUp("growing", n=generated)
        self._progress.update(generated)
        return min(self.limit, generated + min(generated + 32, 2048))

    def __enter__(self) -> "Watch":
        # Nodes form no cycles, yet the collector would scan them again and again.
        gc.set_threshold(self._thresholds[0] and 500_000)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        gc.set_threshold(*self._thresholds)
        self._progress.close()
        # Our generators turn a StopIteration from the user's own function into a RuntimeError.
        cause = error.__cause__ if isinstance(error, RuntimeError) else None
        if isinstance(cause, StopIteration) and cause.__traceback__:
            caught_in = cause.__traceback__.tb_frame.f_globals.get("__name__", "")
            if caught_in.startswith("aisearch."):
                raise cause from None
