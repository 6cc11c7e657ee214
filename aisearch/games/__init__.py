"""Two-player games: minimax, alpha-beta, chance, and the strong player."""
