"""The examples in the README and the manual do what they show."""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

import inarow
from inarow import RULES

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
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
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(code, {}, page, None, 0)
    )
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize(("page", "code"), examples("console"))
def test_shell_examples(page, code, tmp_path):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"}  # as a terminal orders the streams
    for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert done.stdout.decode() == shown, command


def test_the_readme_shows_the_picture_that_the_command_draws(run, tmp_path):
    run("check", "XXX/OOX/OOX", "--svg", tmp_path / "drawn.svg")
    assert (tmp_path / "drawn.svg").read_text() == (ROOT / "docs/two-lines.svg").read_text()


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_rules_page_gives_each_rule_and_a_board_that_breaks_it(rule, run):
    row = f"| `{rule.name}` | {rule.sentence} | `"
    board, _, game = PAGES["rules.md"].split(row)[1].split("|")[0].partition("`")
    result = run("check", board, "-k", 3, *["--gravity"] * ("gravity" in game))
    assert f"  {rule.name}: " in result.out


def test_the_python_page_has_every_public_name():
    assert [
        name for name in inarow.__all__ if not re.search(rf"\b{name}\b", PAGES["python.md"])
    ] == []
