"""Other packages' game searches. Each returns 1, 0 or -1: who wins, if it sees a forced end."""

import pyspiel
from easyAI import Negamax, TranspositionTable
from easyAI.games import ConnectFour, TicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search


def sign(value):
    return (value > 0) - (value < 0)


def open_spiel(name, actions, depth):
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return sign(alpha_beta_search(game, state, lambda _: 0, depth, maximizing_player_id=0)[0])


def easy_ai(game, moves, depth):
    for move in moves:
        game.play_move(move)
    player = Negamax(depth, tt=TranspositionTable())
    player(game)
    return sign(player.alpha) * (-1) ** len(moves)


class Noughts(TicTacToe):
    def ttentry(self):
        return tuple(self.board)


class Four(ConnectFour):
    def ttentry(self):
        return self.board.tobytes()


def on_tic_tac_toe():
    return {
        "open_spiel": lambda: open_spiel("tic_tac_toe", [], 9),
        "easyAI": lambda: easy_ai(Noughts([None, None]), [], 9),
    }


def on_connect_four(openings, depth):
    """Every estimate is 0, for all sides: the peers have no evaluation of their own."""
    columns = [[int(column) - 1 for column in opening] for opening in openings]
    return {
        "open_spiel": lambda: sum(open_spiel("connect_four", c, depth) for c in columns),
        "easyAI": lambda: sum(easy_ai(Four([None, None]), c, depth) for c in columns),
    }
