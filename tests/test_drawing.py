from base64 import b64decode
from xml.etree import ElementTree

import pytest

from inarow import CONNECT_FOUR, RULES, Board, Game, Rule, check, prove, read_board, replay
from inarow.expr import FIRST, some
from inarow.notebook import funnel, gallery, playground, strip
from inarow.picture import report_text


def shapes(drawable, kind):
    root = ElementTree.fromstring(drawable._repr_svg_())
    return [shape for shape in root if kind in (shape.get("class"), shape.tag.split("}")[1])]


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
    assert report_text(report).count("[X]") == 5
    assert report_text(report).endswith("rows 45-64 and columns 45-64 of 100x100")


def test_a_users_text_stays_text():
    rules = [Rule("<b>&\x1b", "<script>\x00", some(FIRST))]
    report = check("." * 9, rules=rules)
    assert shapes(report, "text")[-1].text == r"<b>&\x1b"
    assert str(report).replace("\n", "").isprintable()
    for html in (
        report._repr_html_(),
        playground(rules=rules).children[1].value,
        prove(Game(1, 1), rules).sound._repr_html_(),
    ):
        assert "<b>" not in html
        assert "<script>" not in html


def test_clicking_a_cell_updates_the_verdict():
    grid, verdict = playground().children
    seen = []
    for _ in range(3):
        grid.children[4].click()
        seen.append((grid.children[4].description, "unreachable" in verdict.value))
    assert seen == [("X", False), ("O", True), ("", False)]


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
