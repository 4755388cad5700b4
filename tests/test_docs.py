"""The manual must keep in step with the code."""

import re

import pytest

from game.cli.options import parser
from game.content import schema
from game.content.tables import describe
from game.history.savefile import FORMAT
from tests.worlds import ROOT, library


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def in_short(kind):
    """What an error says that a key takes, as the tables abridge it."""
    words = re.sub(r"a (whole )?number from |a list of (?=names|tables)| in quotes|a (?=table)", "", describe(kind))
    return re.sub(r"of \d+ to (\d+) characters", r"(\1)", words.replace("true or false", "switch"))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("mod-reference", schema.SPECIES_KEYS),
        ("mod-reference", schema.GROUND_KEYS),
        ("mod-reference", schema.ABILITY_KEYS),
        ("scenarios", schema.SCENARIO_KEYS),
    ],
)
def test_every_key_is_documented_with_its_range(name, keys):
    assert [key for key, kind in keys.items() if f"| `{key}` | {in_short(kind)} |" not in page(name)] == []


def test_every_asset_and_colour_is_named():
    names = [re.sub(".*/|-(detail|trim|offshore)$", "", name) for name in library().asset_names()]
    assert [name for name in names if f"`{name}`" not in page("assets")] == []
    assert [name for name in schema.COLOURS if f"`{name}`" not in page("mod-reference")] == []


def test_every_option_is_documented():
    def options(command):
        for action in command._actions:
            yield from action.option_strings
            for inner in action.choices.values() if isinstance(action.choices, dict) else ():
                yield from options(inner)

    assert [
        option for option in set(options(parser())) - {"-h", "--help"} if f"`{option}" not in page("commands")
    ] == []


def test_the_save_format_is_the_documented_one():
    assert f"format is **{FORMAT}**" in page("saves")


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", page("python"), re.DOTALL)[1])
    assert capsys.readouterr().out.startswith("10 ")


def test_the_worked_study_gives_what_the_page_says(capsys, compiled):
    exec(re.search(r"```python\n(.*?)```", page("experiments"), re.DOTALL)[1])
    assert f"It prints `{capsys.readouterr().out.strip()}`" in page("experiments")


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        links = re.findall(r"\]\(([^)#:]+)[)#]", path.read_text("utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == [], path


def test_no_code_names_a_species():
    """The JSON key "human" is fixed by the command's interface, and help texts give examples."""
    names = "|".join(species.id for species in library().species if not species.played)
    assert [
        path.name for path in ROOT.glob("game/**/*.py") if re.search(f"[\"']({names})[\"']", path.read_text("utf-8"))
    ] == []


def test_the_tutorial_works_from_its_first_line_to_its_last(run, tmp_path, monkeypatch, compiled):
    """Each world that it opens in the window is played for a turn."""
    monkeypatch.chdir(tmp_path)
    steps = re.findall(r"`(mine/[^`]+)`:\n\n```toml\n(.*?)```|(?:^|`)wildgrid ([^`\n]+)", page("modding"), re.S | re.M)
    said = []
    for file, text, command in steps:
        if file:
            (tmp_path / file).write_text(text)
        elif "--sheet" not in command:  # It is slow, and the later check covers the same files.
            status, out, errors = run(*re.sub("^play", "sim --turns 1", command).split())
            assert (status, errors) == (0, ""), command
            said.append(out)
    assert len(steps) == 11
    assert "snack: par 7, proved" in "".join(said)
