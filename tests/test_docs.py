"""The examples in the README and the manual do what they show."""

import doctest
import os
import re
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pytest

import inarow
from inarow import RULES

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


PICTURES = {
    "two-lines": ["check", "XXX/OOX/OOX"],
    "illegal-move": ["moves", "--notation", "cells1", "5 1 9 3 2 7 8 4"],
    "repair": ["repair", "XX./XO./..."],
}


def examples(language):
    """Each page that has code in this language, with its blocks joined."""
    fence = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {name: "".join(fence.findall(text)) for name, text in PAGES.items()}
    return [pytest.param(name, code, id=name) for name, code in found.items() if code]


@pytest.mark.parametrize(("page", "code"), examples("pycon"))
def test_python_examples(page, code):
    if page == "engines.md":
        pytest.importorskip("pyspiel")
        pytest.importorskip("pettingzoo")
    if page == "finding.md":
        pytest.importorskip("ortools")
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(code, {}, page, None, 0)
    )
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(("page", "code"), examples("console"))
def test_shell_examples(page, code, tmp_path):
    if page == "finding.md":
        pytest.importorskip("ortools")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"}  # as a terminal orders the streams
    for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert done.stdout.decode() == shown, command


def test_the_readmes_commands_need_no_active_environment(run):
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", PAGES["README.md"])
    for line in "".join(blocks).splitlines():
        for command in line.split(" && "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "python3" or program.startswith(".venv/bin/")
            if program.endswith("inarow") and arguments != ["notebooks"]:
                assert run(*arguments).code == 0, command


@pytest.mark.parametrize("picture", sorted(ROOT.glob("docs/*.svg")), ids=lambda path: path.name)
def test_a_picture_is_what_its_command_draws(picture, run, tmp_path):
    run(*PICTURES[picture.stem], "--svg", tmp_path / "drawn.svg")
    assert (tmp_path / "drawn.svg").read_bytes() == picture.read_bytes()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if (ROOT / page).exists() else ROOT / "docs"
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", PAGES[page]):
        assert (folder / target).exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", PAGES[Path(target).name])
            anchors = [heading.lower().replace(",", "").replace(" ", "-") for heading in headings]
            assert anchor in anchors


def test_the_pettingzoo_recipe_reads_the_board_that_pettingzoo_draws():
    pytest.importorskip("pettingzoo")
    names = {"witness": inarow.witness, "read_board": inarow.read_board}
    recipe = PAGES["engines.md"].split("## PettingZoo")[1]
    for example in doctest.DocTestParser().get_examples(recipe):
        exec(example.source, names)
    image = names["env"].render()
    side = len(image) // 3
    squares = image[: 3 * side, : 3 * side].reshape(3, side, 3, side, 3)
    middles = squares[:, side // 4 : -side // 4, :, side // 4 : -side // 4].astype(float)
    marked = middles.std(axis=(1, 3)).max(axis=-1) > 20
    board = inarow.read_board(names["boards"][-1], symbols=(1, -1, 0), order="columns")
    assert marked.tolist() == [[mark != "." for mark in row] for row in board]


def test_in_the_data_set_recipe_a_line_does_not_give_the_label_away():
    names = {"sample_boards": inarow.testing.sample_boards}
    recipe = PAGES["testing.md"].split("## Build a data set")[1]
    for example in doctest.DocTestParser().get_examples(recipe):
        exec(example.source, names)
    labels = names["labels"]
    right = [bool(inarow.check(board, names["game"]).lines) != labels[board] for board in labels]
    assert sum(right) / len(right) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_rules_page_gives_each_rule_and_a_board_that_breaks_it(rule, run):
    row = f"| `{rule.name}` | {rule.sentence} | `"
    board, _, game = PAGES["rules.md"].split(row)[1].split("|")[0].partition("`")
    result = run("check", board, "-k", 3, *["--gravity"] * ("gravity" in game))
    assert f"  {rule.name}: " in result.out


@pytest.mark.parametrize(
    ("module", "page"),
    [(inarow, "python.md"), (inarow.notebook, "python.md"), (inarow.testing, "testing.md")],
)
def test_the_manual_has_every_public_name(module, page):
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", PAGES[page])] == []
