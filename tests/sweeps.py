"""Keeps the quick run quick: a test that tries every board runs there on small games only."""

import pytest

from inarow import TIC_TAC_TOE

MOST_CELLS_IN_A_QUICK_RUN = 8


def each_game(games):
    """Parametrize `game`. Those of nine cells or more are slow, but for tic-tac-toe itself."""
    return pytest.mark.parametrize("game", [_marked(game) for game in games], ids=str)


def _marked(game):
    is_quick = game.area <= MOST_CELLS_IN_A_QUICK_RUN or game == TIC_TAC_TOE
    return game if is_quick else pytest.param(game, marks=pytest.mark.slow)
