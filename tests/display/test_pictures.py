import re
from base64 import b64decode
from itertools import product
from math import dist
from xml.etree import ElementTree

import pytest

from inarow import CONNECT_FOUR, RULES, Board, Game, Rule, check, prove, read_board, replay, witness
from inarow.cli.reports import drawn
from inarow.expr import FIRST, some
from inarow.notebook import funnel, gallery, playground, strip


def shapes(drawable, kind):
    root = ElementTree.fromstring(drawable._repr_svg_())
    return [shape for shape in root.iter() if kind in (shape.get("class"), shape.tag.split("}")[1])]


def test_a_board_draws_its_marks():
    assert len(shapes(read_board("XOO/O../..."), "circle")) == 3


def test_lines_are_struck_through_and_moves_numbered():
    report = check("XXX/OOX/OOX")
    assert len(shapes(report, "strike")) == 2
    assert not shapes(report, "blamed")
    plies = [int(text.text) for text in shapes(report, "ply")]
    assert [divmod(plies.index(ply), 3) for ply in range(1, 10)] == report.witness


def test_a_replayed_game_shows_the_order_played():
    assert [text.text for text in shapes(replay("4132", CONNECT_FOUR), "ply")] == list("2431")


def test_faults_are_framed():
    report = check("XXX/OOX/OO.")
    assert (len(shapes(report, "blamed")), shapes(report, "ply")) == (3, [])


def test_a_large_board_shows_the_part_that_matters():
    cells = "." * 5050 + "XXXXX" + "." * 4945
    report = check(Board(100, 100, cells), Game(100, 100, 5))
    assert (len(shapes(report, "strike")), len(shapes(report, "blamed"))) == (1, 5)
    assert drawn(report).count("[X]") == 5
    assert "rows 45-64 and columns 45-64 of 100x100" in drawn(report)


def test_a_users_text_stays_text():
    rules = [Rule("<b>&\x1b", "<script>\x00", some(FIRST))]
    report = check("." * 9, rules=rules)
    assert any(r"<b>&\x1b" in text.text for text in shapes(report, "caption"))
    assert str(report).replace("\n", "").isprintable()
    for html in (
        report._repr_html_(),
        playground(rules=rules).view["board"],
        prove(Game(1, 1), rules).sound._repr_html_(),
    ):
        assert "<b>" not in html
        assert "<script>" not in html


def test_a_stuck_board_is_drawn_with_the_reason_and_the_position_reached():
    report = check("..X/..O/X.O", Game(gravity=True))
    assert "O comes next in column 3" in " ".join(text.text for text in shapes(report, "caption"))
    assert (len(shapes(report, "X")), len(shapes(report, "O"))) == (2 + 1, 2 + 1)


@pytest.mark.parametrize("board", ["XO./OX./..X", "OOX/.X./X..", "XOX/OXO/XOX", "XXX/OOX/OOX"])
def test_no_strike_runs_through_a_number(board):
    report = check(board)
    for strike, number in product(shapes(report, "strike"), shapes(report, "ply")):
        x1, y1, x2, y2 = map(int, re.findall(r"\d+", strike.get("d")))
        middle = {"start": 3, "middle": 0, "end": -3}[number.get("text-anchor")]
        spot = int(number.get("x")) + middle, int(number.get("y")) - 4
        along = ((x1 + (x2 - x1) * t / 100, y1 + (y2 - y1) * t / 100) for t in range(101))
        assert min(dist(spot, point) for point in along) > 7


@pytest.mark.parametrize("drawable", [read_board("XO......."), check("XX.......")], ids=repr)
def test_a_picture_is_also_an_image_that_an_untrusted_notebook_shows(drawable):
    image = ElementTree.fromstring(f"{drawable._repr_html_()}</img>")
    assert b64decode(image.get("src").partition(",")[2]).decode() == drawable._repr_svg_()
    assert image.get("alt") == shapes(drawable, "title")[0].text


def test_rows_of_pictures():
    assert strip("0,0 1,1 2,2")._repr_html_().count("<img") == 3
    assert gallery("XX.......", "X........")._repr_html_().count("<img") == 2


def test_the_funnel_narrows_to_the_reachable_boards():
    bars = funnel(rules=RULES[:4]).axes[0].patches
    assert (bars[0].get_width(), bars[-1].get_width()) == (19_683, 5_478)


def test_a_gravity_strip_goes_by_columns_and_numbers_them():
    html = strip("4453", CONNECT_FOUR)._repr_html_()
    assert re.findall(r'alt="\d\. [XO] in column (\d)"', html) == list("4453")
    assert [text.text for text in shapes(replay("4", CONNECT_FOUR), "column")] == list("1234567")


def test_a_strip_of_no_witness_says_so():
    with pytest.raises(ValueError, match="there is no witness"):
        strip(witness("XX......."))


def test_a_puzzle_does_not_show_its_answer():
    html = gallery("XXX/OO./O..", verdicts=False)._repr_html_()
    picture = b64decode(re.search('base64,([^"]*)', html)[1]).decode()
    assert not re.search("reachable|blamed|strike", picture)
