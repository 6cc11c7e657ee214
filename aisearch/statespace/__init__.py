"""State spaces: problems, the OPEN/CLOSED loop, and the searches built on it."""
