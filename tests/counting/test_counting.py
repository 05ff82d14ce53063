import pickle
import tracemalloc
from collections import Counter
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import forward
from inarow import CONNECT_FOUR, GOMOKU, RULES, Game, Rule, census
from inarow.counting.by_boards import count_by_boards
from inarow.counting.by_classes import count_by_classes
from inarow.expr import FIRST, at, some
from inarow.rules import without
from strategies import variants


def by_ply(result):
    return [tally.total() for tally in result.positions]


def test_tic_tac_toe():
    result = census()
    assert by_ply(result) == [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]
    assert (result.total_positions, result.total_games) == (5_478, 255_168)  # OEIS A061526
    assert census(symmetry=True).total_positions == 765  # OEIS A008907


@pytest.mark.parametrize(
    ("game", "positions", "extra"), [(Game(k=2), 1_234, 282), (Game(3, 4, 3), 111_973, 214)]
)
def test_the_boards_that_only_the_fourth_rule_rejects(game, positions, extra):
    assert census(game).total_positions == positions
    assert census(game, without("single_winning_move")).total_positions == positions + extra


@pytest.mark.parametrize(
    ("rows", "cols", "positions"), [(3, 3, 869), (3, 4, 12_031), (4, 3, 6_000), (4, 4, 161_029)]
)
def test_john_tromps_gravity_counts(rows, cols, positions):
    assert census(Game(rows, cols, 4, gravity=True)).total_positions == positions


def test_connect_four_by_ply():  # OEIS A212693
    expected = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]
    assert by_ply(census(CONNECT_FOUR, max_ply=8)) == expected


def test_four_by_four_and_four_by_five():
    assert census(Game(4, 4, 3)).total_positions == 6_036_001
    result = census(Game(4, 4, 4))
    assert (result.total_positions, result.total_games) == (9_722_011, 15_038_733_958_272)
    result = census(Game(4, 5, 4))
    assert (result.total_positions, result.total_games) == (674_794_169, 1_127_357_618_319_157_248)


@pytest.mark.slow
def test_five_by_five():  # OEIS A061526, A061527 and A061528
    result = census(Game(5, 5, 5))
    games = sum(result.games, Counter())
    assert result.total_positions == 158_977_021_146
    assert result.total_games == 12_123_953_291_699_459_229_254_400
    assert games["x_won"] == 1_785_076_390_861_215_319_123_200
    assert games["o_won"] == 1_013_669_737_707_471_716_851_200


@pytest.mark.parametrize(("rows", "cols", "positions"), [(11, 2, 333_745), (7, 3, 1_417_322)])
@pytest.mark.slow
def test_connect_four_past_twenty_plies(rows, cols, positions):  # Connect4-Strong-Solver's counts
    assert census(Game(rows, cols, 4, gravity=True)).total_positions == positions


def test_games_past_what_64_bits_hold_are_exact():
    assert census(Game(1, 21, 22)).total_games == factorial(21) > 2**64
    assert census(Game(21, 1, 22, gravity=True)).total_games == 1


def both_ways(game, rules):
    """The census by classes of sets, and by judging every board."""
    by_classes = count_by_classes(game, rules, game.area, lambda done, steps: None)
    by_boards = count_by_boards(game, rules, game.area, False, lambda done: None)
    return [(each.positions, each.games) for each in (by_classes, by_boards)]


@settings(max_examples=150)
@given(
    variants(3).filter(lambda game: game.rules_suffice),
    st.sampled_from(["X", "O", "either"]),
    st.sets(st.sampled_from(RULES), max_size=3),
)
def test_the_two_methods_agree(game, first, dropped):
    game = game.started_by(first)
    rules = without(*dropped)
    result = census(game, rules)
    by_classes, by_boards = both_ways(game, rules)
    assert by_classes == by_boards == (result.positions, result.games)


@pytest.mark.slow
def test_the_two_methods_agree_on_four_by_four():
    by_classes, by_boards = both_ways(Game(4, 4, 3), RULES)
    assert by_classes == by_boards


def canonical(cells, game):
    rows = [cells[start : start + game.cols] for start in range(0, game.area, game.cols)]
    images = [rows, [row[::-1] for row in rows]]
    if not game.gravity:
        images += [image[::-1] for image in images]
        if game.rows == game.cols:
            images += [list(map("".join, zip(*image, strict=True))) for image in images]
    return min(map("".join, images))


@pytest.mark.parametrize(
    "game",
    [
        Game(first="either"),
        Game(2, 4, 2, "O"),
        Game(1, 1, 1),
        Game(1, 6, 2),
        Game(3, 4, 3, gravity=True),
        Game(3, 3, 2, "either", gravity=True),
    ],
    ids=str,
)
def test_every_tally_agrees_with_forward_play(game):
    positions, classes, games = ([Counter() for _ in range(game.area + 1)] for _ in range(3))
    for cells, (status, orders, _) in forward.reachable(game).items():
        ply = game.area - cells.count(".")
        positions[ply][status] += 1
        classes[ply][status] += cells == canonical(cells, game)
        games[ply][status] += orders * (status != "pending")
    assert (census(game).positions, census(game).games) == (positions, games)
    assert census(game, symmetry=True).positions == classes


def test_progress_ends_at_the_number_of_boards():
    calls = []
    census(progress=lambda *call: calls.append(call))
    assert calls[-1] == (3**9, 3**9)
    census(Game(gravity=True), progress=lambda *call: calls.append(call))
    assert calls[-1] == (15**3, 15**3)


@pytest.mark.parametrize(
    ("game", "most"),
    [(Game(4, 7), 5), (GOMOKU, 2), (Game(2000, 2000), 0), (Game(25, 1, gravity=True), 23)],
)
def test_a_census_past_the_limit_says_how_far_it_can_go(game, most):
    with pytest.raises(ValueError, match=f"max_ply={most}, or .*estimate_positions"):
        census(game)


def test_symmetry_is_refused_for_a_rule_that_may_break_it():
    corner = Rule("corner", "The first player has a corner.", some(FIRST & at(0, 0)))
    with pytest.raises(ValueError, match="standard rules"):
        census(rules=[*RULES, corner], symmetry=True)


def test_games_keep_to_the_rules_given():
    no_centre = Rule("no_centre", "The first player avoids the centre.", ~some(FIRST & at(1, 1)))

    def games(cells, mark, game):
        if cells[4] == "X":
            return 0
        if forward.status(cells, game) != "pending":
            return 1
        after = (cells[:i] + mark + cells[i + 1 :] for i in forward.legal_moves(cells, game))
        return sum(games(each, "XO".replace(mark, ""), game) for each in after)

    for game in (Game(k=2), Game(gravity=True)):
        result = census(game, [*RULES, no_centre])
        assert result.total_games == games("." * 9, "X", game) < census(game).total_games
        assert result.total_positions == sum(cells[4] != "X" for cells in forward.reachable(game))


def test_copied_rules_are_the_standard_rules():
    assert census(rules=pickle.loads(pickle.dumps(RULES)), symmetry=True).total_positions == 765


@pytest.mark.slow
def test_a_tall_column_takes_little_memory():
    tracemalloc.start()
    assert census(Game(2000, 1, 2000, gravity=True), max_ply=17).total_positions == 18
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


def test_a_misspelt_status_is_an_error_and_the_table_is_a_table():
    result = census(max_ply=1)
    assert result.positions[1]["o_won"] == 0
    with pytest.raises(ValueError, match="'o_wins' is not a status"):
        result.positions[1]["o_wins"]
    assert "<tr><td>1</td><td>9</td>" in result._repr_html_()
