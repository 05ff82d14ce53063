"""Drives JupyterLab in Chromium, and asserts on what a reader sees."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from itertools import count

import nbformat
import pytest

from notebook_files import NOTEBOOKS, read

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")]
playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("jupyterlab")
expect = playwright.expect
expect.set_options(timeout=30_000)

OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
NUMBERS = count()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A server with its own settings: the folder it serves, and its address and token."""
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--allow-root"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    env = os.environ | dict.fromkeys(places, str(home))
    (settings := home / "lab/user-settings/@jupyterlab/apputils-extension").mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while not list(home.glob("jpserver-*.html")):  # written once it is listening
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            (described,) = home.glob("jpserver-*.json")
            yield folder, json.loads(described.read_text())
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def opened(lab, browser):
    """Opens a copy of a notebook, or runs some code as one, and gives the page."""
    folder, server = lab
    context = browser.new_context()

    def open_page(source, width=1100, height=4500):
        name = f"{next(NUMBERS)}.ipynb"
        notebook = read(NOTEBOOKS[0] if isinstance(source, str) else source)
        if isinstance(source, str):
            imports = "from inarow import *\nfrom inarow.notebook import *\n"
            notebook.cells = [nbformat.v4.new_code_cell(imports + source)]
        nbformat.write(notebook, folder / name)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"{server['url']}doc/tree/{name}?token={server['token']}")
        expect(page.get_by_text("(ipykernel) | Idle")).to_be_attached()
        if isinstance(source, str):
            run_cell(page, "from inarow")
        return page

    yield open_page
    # A kernel outlives its page, and the idle ones would add up to gigabytes.
    sessions = f"{server['url']}api/sessions"
    headers = {"Authorization": f"token {server['token']}"}
    for session in context.request.get(sessions, headers=headers).json():
        context.request.delete(f"{sessions}/{session['id']}", headers=headers)
    context.close()


def run_cell(page, text):
    page.locator(".jp-CodeCell .cm-content", has_text=text).click()
    page.keyboard.press("Control+Enter")


def last_editor(page):
    return page.locator(".jp-CodeCell .cm-content").last


def cell(page, row, col):
    return page.locator(f'.inarow-board [data-row="{row}"][data-col="{col}"]')


def picture_of(page, row, col):
    """The pixels in the middle of a square, with the pointer away from it."""
    page.mouse.move(0, 0)
    box = cell(page, row, col).bounding_box()
    middle = {"x": box["x"] + box["width"] / 4, "y": box["y"] + box["height"] / 4}
    return page.screenshot(clip=middle | {"width": 24, "height": 24})


def verdict(page):
    return page.locator(".inarow-verdict")


def test_the_tour_shows_a_still_and_then_a_board_whose_squares_empty(opened):
    page = opened(NOTEBOOKS[0])
    saved = page.locator(".jp-CodeCell", has_text="playground(")
    expect(saved.get_by_text("A still picture")).to_be_visible()
    assert saved.locator("img").evaluate("image => image.naturalWidth") > 100
    run_cell(page, "playground(")  # before any other cell, as the tour says to
    expect(verdict(page)).to_contain_text("reachable: O to move")
    expect(saved.get_by_text("A still picture")).to_be_hidden()
    empty = picture_of(page, 2, 1)
    assert picture_of(page, 0, 1) != empty
    cell(page, 0, 1).click()
    expect(verdict(page)).to_contain_text("X is 2 marks ahead")
    assert picture_of(page, 0, 1) == empty
    expect(page.locator(".inarow-repair")).to_contain_text("Nearest valid board, with 1 change")
    expect(page.locator(".inarow-repair svg")).to_be_visible()


def test_the_keyboard_plays_and_the_slider_steps_back(opened):
    page = opened('playground("XO./.../...")')
    cell(page, 0, 0).focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(verdict(page)).to_contain_text("O to move")
    assert picture_of(page, 1, 1) != picture_of(page, 2, 2)
    page.get_by_role("slider", name="moves played").press("Home")
    expect(page.get_by_text("move 0 of 3")).to_be_visible()
    assert picture_of(page, 1, 1) == picture_of(page, 0, 1) == picture_of(page, 2, 2)


def test_a_rule_can_be_switched_off_and_on(opened):
    page = opened('playground("XXX/OO./O..")')
    page.get_by_label("winner_implies_count", exact=True).uncheck()
    expect(verdict(page)).to_contain_text("valid by the rules given, but no move order")
    page.get_by_label("winner_implies_count", exact=True).check()
    expect(verdict(page)).to_contain_text("X has a line in the top row")


def test_connect_four_fits_a_narrow_window_with_the_verdict_below(opened):
    page = opened("playground('.' * 28 + '...X......O...', CONNECT_FOUR)", width=600)
    expect(verdict(page)).to_contain_text("play gets stuck")
    board, words = page.locator(".inarow-board svg").bounding_box(), verdict(page).bounding_box()
    assert max(box["x"] + box["width"] for box in (board, words)) <= 600
    assert words["y"] >= board["y"] + board["height"]
    cell(page, 5, 6).click()
    expect(verdict(page)).to_contain_text("reachable: O to move")


def test_a_rules_name_stays_text(opened):
    rule = "Rule('<b>bold</b>', '<img src=x>', ~RULES[0].formula)"
    page = opened(f"playground(rules=[{rule}])")
    expect(verdict(page)).to_contain_text('<b>bold</b>: "<img src=x>" is false')
    expect(page.locator(".inarow b, .inarow img")).to_have_count(0)


def test_the_census_is_a_table_that_splits_no_number(opened):
    page = opened("census()", width=600)
    widest = page.get_by_role("cell", name="255,168")
    expect(widest).to_be_visible()
    assert widest.bounding_box()["height"] < 30  # one line of text
    expect(page.get_by_role("columnheader", name="games")).to_have_attribute("colspan", "4")


def holds(page, row, col, mark):
    expect(cell(page, row, col)).to_have_attribute("aria-label", f"({row}, {col}): {mark}")


def menu(page, *items):
    page.get_by_role("menuitem", name=items[0], exact=True).click()
    page.locator(".lm-Menu-itemLabel", has_text=items[1]).first.click()


def test_keys_stay_with_the_board_and_the_slider(opened):
    page = opened('playground("XO./.../...")')
    cell(page, 1, 1).click()
    for key, mark in (("o", "O"), ("Delete", "empty"), ("X", "X"), ("d", "X"), ("d", "X")):
        page.keyboard.press(key)
        holds(page, 1, 1, mark)
    page.get_by_role("slider", name="moves played").click(position={"x": 125, "y": 8})
    for left in (2, 1):
        page.keyboard.press("ArrowLeft")
        expect(page.get_by_text(f"move {left} of 3")).to_be_visible()
    expect(page.locator(".jp-CodeCell")).to_have_count(1)


def test_a_press_that_spans_a_redrawing_still_counts(opened):
    page = opened("playground(GOMOKU)")
    cell(page, 7, 7).click()
    cell(page, 7, 8).hover()
    page.mouse.down()
    page.get_by_label("no_floating_marks").dispatch_event("click")
    holds(page, 7, 7, "X")
    page.wait_for_timeout(500)
    page.mouse.up()
    holds(page, 7, 8, "X")


def test_gomoku_fits_a_laptop_and_seven_stray_stones_get_their_repair(opened):
    page = opened("playground(GOMOKU)", 1280, 720)
    for col in range(0, 14, 2):
        cell(page, 7, col).click()
    expect(page.locator(".inarow-repair")).to_contain_text("with 3 changes")
    expect(page.locator(".inarow")).not_to_contain_text("work limit")
    expect(page.locator(".inarow-board .edge")).to_have_count(30)
    for part in (page.locator(".inarow-board"), verdict(page)):
        expect(part).to_be_in_viewport(ratio=1)


def test_marks_wait_while_the_kernel_is_busy(opened):
    busy = "import time\ndisplay(playground())\ntime.sleep(12)"
    page = opened(busy)
    empty = picture_of(page, 2, 2)
    cell(page, 0, 0).click()
    expect(page.locator(".inarow-note")).to_contain_text("waiting")
    page.wait_for_timeout(4500)
    assert picture_of(page, 0, 0) != empty
    expect(verdict(page)).to_contain_text("O to move")
    expect(page.locator(".inarow-note")).to_be_empty()


@pytest.mark.parametrize("width", [600, 1100])
def test_while_the_kernel_is_busy_each_control_acts_in_order_or_is_disabled(opened, width):
    page = opened('import time\ndisplay(playground("XO./.X./..."))\ntime.sleep(12)', width)
    text, slider = page.get_by_label("As text"), page.get_by_role("slider", name="moves played")
    undo = page.get_by_role("button", name="Undo", exact=True)
    slider.press("ArrowLeft")
    expect(text).to_have_value('".O./.X./..."')
    cell(page, 2, 2).click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press(" ")
    expect(text).to_have_value('".O./.X./.XX"')
    expect(slider).to_have_attribute("aria-disabled", "true")
    slider.dispatch_event("input")
    undo.click()
    expect(text).to_have_value('".O./.X./..X"')
    expect(page.locator(".inarow-note")).to_contain_text("waiting")
    expect(page.locator(".inarow-note")).to_be_empty()
    expect(page.get_by_text("move 3 of 3")).to_be_visible()
    expect(text).to_have_value('".O./.X./..X"')
    undo.press(" ")
    holds(page, 0, 0, "X")
    expect(text).to_have_value('"XO./.X./..."')


def test_a_connect_four_repair_names_cells_by_numbers_that_the_picture_has(opened):
    page = opened("playground('.' * 28 + '...X......O...', CONNECT_FOUR)")
    expect(page.locator(".inarow-repair")).to_contain_text("as (row, col) from 0")
    expect(page.locator(".inarow-repair .edge")).to_have_text([*"0123456", *"012345"])


def test_a_click_beside_the_squares_never_hands_the_keys_to_the_notebook(opened):
    page = opened('playground("XX./.../...")')
    expect(page.locator(".inarow-repair svg")).to_be_visible()
    for part in (".inarow-board svg", ".inarow-verdict", ".inarow-repair svg"):
        page.locator(part).click(position={"x": 3, "y": 3})
        page.keyboard.press("x")
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".jp-CodeCell .inarow")).to_be_visible()
    square = cell(page, 1, 1).bounding_box()
    page.mouse.click(square["x"], square["y"] + square["height"] / 2)  # on a grid line
    expect(verdict(page)).to_contain_text("3 X")


def test_the_board_can_be_copied_and_the_same_mark_twice_is_no_step(opened):
    page = opened('playground("XO./.../...")')
    cell(page, 1, 1).click()
    page.keyboard.press("x")
    expect(page.get_by_label("As text")).to_have_value('"XO./.X./..."')
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_label("As text")).to_have_value('"XO./.../..."')


def test_a_switch_leaves_the_slider_where_it_was(opened):
    page = opened('playground("XXX/OO./...")')
    page.get_by_role("slider", name="moves played").press("ArrowLeft")
    expect(page.get_by_text("move 4 of 5")).to_be_visible()
    page.get_by_label("no_floating_marks").uncheck()
    page.get_by_role("slider", name="moves played").press("ArrowLeft")
    page.get_by_label("count_relation").uncheck()
    page.wait_for_timeout(1000)
    expect(page.get_by_text("move 3 of 5")).to_be_visible()


def test_stepping_back_tells_of_that_position_and_a_click_there_can_be_undone(opened):
    page = opened('playground("XXX/OO./...")')
    page.get_by_role("slider", name="moves played").press("ArrowLeft")
    expect(verdict(page)).to_contain_text("X to move")
    cell(page, 2, 2).click()
    expect(verdict(page)).to_contain_text("O to move")
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(verdict(page)).to_contain_text("X won")


def test_the_boxes_stay_put(opened):
    page = opened('playground("XXX/OO./O..")')
    expect(page.locator(".inarow-repair svg")).to_be_visible()
    before = page.locator(".inarow fieldset").bounding_box()
    page.get_by_label("winner_implies_count", exact=True).uncheck()
    expect(verdict(page)).to_contain_text("valid by the rules given")
    assert page.locator(".inarow fieldset").bounding_box() == before


def test_a_restart_is_noted_at_once_and_no_click_then_leaves_a_mark(opened):
    page = opened("playground()")
    holds(page, 0, 0, "empty")
    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_attached()
    expect(page.locator(".inarow-note")).to_contain_text("Run the cell")
    for col in range(3):
        cell(page, 0, col).click()
        assert picture_of(page, 0, col) == picture_of(page, 1, 1)
    expect(page.locator(".inarow-note")).to_contain_text("Run the cell")


def test_a_saved_notebook_opens_with_the_still_picture(opened):
    page = opened("playground()")
    holds(page, 0, 0, "empty")
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents" in response.url
    ):
        menu(page, "File", "Save Notebook")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        menu(page, "Kernel", "Shut Down Kernel")
    page.reload()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.get_by_text("A still picture")).to_be_visible()


@pytest.fixture
def beside_an_answer(opened):
    """A board that has been clicked, while the active cell is another, in which there is typing."""
    page = opened('playground("XO./.../...")')
    holds(page, 0, 0, "X")
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").first).to_have_text("[2]:")
    last_editor(page).click()
    page.keyboard.type("answer = 42")
    cell(page, 1, 1).click()
    holds(page, 1, 1, "X")
    return page


def test_control_z_is_the_boards_undo_and_spares_another_cell(beside_an_answer):
    page = beside_an_answer
    page.keyboard.press("Control+z")
    holds(page, 1, 1, "empty")
    for _ in range(3):
        page.keyboard.press("Control+z")
    page.keyboard.press("x")
    holds(page, 1, 1, "X")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(last_editor(page)).to_have_text("answer = 42")


def test_no_control_of_the_board_passes_a_letter_to_the_notebook(beside_an_answer):
    page = beside_an_answer
    for control in page.locator(".inarow input, .inarow button").all():
        control.press("x")
        control.press("b")
    cell(page, 2, 2).click()
    holds(page, 2, 2, "X")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    expect(last_editor(page)).to_have_text("answer = 42")


def test_the_boards_text_is_copied_with_control_c(beside_an_answer):
    page = beside_an_answer
    page.get_by_label("As text").click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+c")
    last_editor(page).click()
    page.keyboard.press("End")
    page.keyboard.press("Control+v")
    expect(last_editor(page)).to_have_text('answer = 42"XO./.X./..."')


def test_tab_goes_through_the_controls_and_the_board_shows_that_it_has_the_keys(beside_an_answer):
    page = beside_an_answer
    widget = page.locator(".inarow")
    frame = "widget => getComputedStyle(widget).outline + getComputedStyle(widget).border"
    with_the_keys = widget.evaluate(frame)
    for _ in range(4):
        page.keyboard.press("Tab")
        expect(widget.locator(":focus")).to_have_count(1)
    expect(page.locator(".inarow-board :focus")).to_have_count(0)
    last_editor(page).click()
    assert widget.evaluate(frame) != with_the_keys


def test_the_keys_that_save_and_run_still_reach_the_notebook(beside_an_answer):
    page = beside_an_answer
    with page.expect_response(lambda got: got.request.method == "PUT" and "contents" in got.url):
        page.keyboard.press("Control+s")
    cell(page, 2, 2).click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt", has_text="[3]")).to_be_visible()


def test_a_kernel_that_was_shut_down_is_not_called_busy(opened):
    page = opened("playground()")
    holds(page, 0, 0, "empty")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        menu(page, "Kernel", "Shut Down Kernel")
    cell(page, 0, 0).click()
    expect(page.locator(".inarow-note")).to_contain_text("Run the cell")
    assert picture_of(page, 0, 0) == picture_of(page, 1, 1)


def test_a_slider_steps_through_a_search_to_its_conflict(opened):
    page = opened('trace_search("OXO/XX.", Game(2, 3, 2))')
    said = page.locator(".inarow-said")
    expect(said).to_contain_text("cannot hold together")
    expect(page.get_by_text("A still picture")).to_be_hidden()
    slider = page.get_by_role("slider", name="step of the search")
    pictures = {page.locator(".inarow-frame").inner_html()}
    for key, words in [
        ("Home", "plies"),
        ("ArrowRight", "X at (0, 1)"),
        ("ArrowRight", "play_stops_at_a_line"),
    ]:
        before = said.inner_text()
        slider.press(key)
        expect(said).not_to_have_text(before, use_inner_text=True)
        expect(said).to_contain_text(words)
        pictures.add(page.locator(".inarow-frame").inner_html())
    assert len(pictures) == 4
    for _ in range(2):
        page.get_by_role("button", name="Next", exact=True).click()
    expect(said).to_contain_text(re.compile("back", re.IGNORECASE))


def test_the_keys_work_after_a_click_on_any_control(opened):
    page = opened("playground()")
    cell(page, 0, 0).click()
    controls = page.get_by_label("no_floating_marks"), verdict(page)
    for col, control in enumerate(controls, 1):
        control.click()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("o")
        holds(page, 0, col, "O")
    page.get_by_role("button", name="Undo", exact=True).click()
    holds(page, 0, 2, "empty")
    page.keyboard.press("x")
    holds(page, 0, 2, "X")


def test_an_undo_that_hides_the_slider_keeps_the_focus(opened):
    page = opened("playground()")
    cell(page, 0, 0).click()
    holds(page, 0, 0, "X")
    page.get_by_role("slider", name="moves played").press("Control+z")
    holds(page, 0, 0, "empty")
    page.keyboard.press("o")
    holds(page, 0, 0, "O")


def test_an_undo_counts_while_the_kernel_is_busy(opened):
    page = opened("import time\ndisplay(playground())\ntime.sleep(5)")
    cell(page, 0, 0).click()
    page.get_by_role("button", name="Undo", exact=True).click()
    cell(page, 0, 0).click()
    expect(verdict(page)).to_contain_text("O to move")
    holds(page, 0, 0, "X")


def test_a_failed_trace_gives_its_reason_first_and_shrinks_again(opened):
    board = "'..OX.....OX.....XO.....XX...X.XO...O.OO...'"
    page = opened(f"trace_search({board}, CONNECT_FOUR)", width=600)
    said, widget = page.locator(".inarow-said"), page.locator(".inarow")
    expect(said).to_contain_text("cannot hold together")
    assert said.bounding_box()["y"] < page.locator(".inarow-frame").bounding_box()["y"]
    tallest = widget.bounding_box()["height"]
    page.get_by_role("slider", name="step of the search").press("Home")
    expect(said).to_contain_text("The model")
    page.wait_for_timeout(1500)
    assert widget.bounding_box()["height"] < tallest < 2200


def test_the_keyboard_and_the_slider_work_in_marimo(browser, tmp_path):
    pytest.importorskip("marimo")
    (app := tmp_path / "app.py").write_text(
        "import marimo\napp = marimo.App()\n@app.cell\ndef _():\n"
        "    from inarow.notebook import playground\n    playground()\n    return\n"
        "@app.cell\ndef _():\n"
        "    from inarow import trace_search\n    trace_search('XO.......')\n    return\n"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "marimo", "run", app, "--headless", "--port", str(port)]
    env = os.environ | {"MARIMO_SKIP_UPDATE_CHECK": "1", "XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            page, deadline = browser.new_page(), time.monotonic() + 60
            while True:
                try:
                    page.goto(f"http://127.0.0.1:{port}")
                    break
                except playwright.Error:
                    assert time.monotonic() < deadline
                    time.sleep(0.3)
            cell(page, 0, 0).focus()
            for col, mark in enumerate("XOX"):
                page.keyboard.press(mark)
                holds(page, 0, col, mark)
                page.keyboard.press("ArrowRight")
            page.get_by_role("slider", name="step of the search").press("Home")
            expect(page.locator(".inarow-said")).to_contain_text("The model")
            page.close()
        finally:
            server.kill()
