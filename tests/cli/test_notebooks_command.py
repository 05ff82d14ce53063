import re

from inarow.cli import main
from notebook_files import NOTEBOOKS, read


def test_the_notebooks_are_written_with_links_that_work_there(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["notebooks"]) == 0
    assert "lab inarow-notebooks" in capsys.readouterr().out
    folder = tmp_path / "inarow-notebooks"
    links = set()
    for path in NOTEBOOKS:
        assert (folder / path.name).read_bytes() == path.read_bytes()
        for cell in read(path).cells:
            if cell.cell_type == "markdown":
                links |= set(re.findall(r"\]\((?!https:)([^)#]+)", cell.source))
    assert links == {path.name for path in folder.iterdir()}


def test_a_readers_work_is_never_written_over(tmp_path, capsys):
    worked_on = tmp_path / NOTEBOOKS[1].name
    worked_on.write_text("my answers")
    assert main(["notebooks", str(tmp_path)]) == 0
    assert worked_on.read_text() == "my answers"
    said = capsys.readouterr().out
    assert f"Wrote {len(NOTEBOOKS) - 1} notebooks" in said
    assert worked_on.name in said


def test_a_file_is_no_place_for_the_notebooks(tmp_path, capsys):
    (tmp_path / "notes").touch()
    for place in ("notes", "notes/week-3"):
        assert main(["notebooks", str(tmp_path / place)]) == 2
        assert "notes" in capsys.readouterr().err
