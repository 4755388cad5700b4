"""Languages: the Polish that ships, a mod's own, and what never changes with them."""

import json

import numpy as np
import pytest

from game import language
from game.content.languages import PoFile
from game.content.library import unmodded
from game.language import tr, trn
from game.text.goals import goal_text
from game.text.words import several
from tests.worlds import write_files
from tools import languages
from tools.driver import Driver


def speak(code):
    return unmodded().speak(code, "")


def mod_with(tmp_path, text, code="pl"):
    (tmp_path / "mod/languages").mkdir(parents=True, exist_ok=True)
    (tmp_path / f"mod/languages/{code}.po").write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / "mod"


def test_polish_is_whole_sound_and_in_step_with_the_game():
    for folder, messages in languages.messages().items():
        path = folder / "languages/pl.po"
        file = PoFile("pl", path.read_bytes() if messages else b"")
        assert file.problems == []
        assert {english for _, english in file.catalogue} == {message[0] for message in messages}, path


def test_every_species_has_its_polish_forms():
    speak("pl")
    names = {name for one in unmodded().all_species for name in (one.name, one.label)}
    assert [
        (form, name)
        for name in names
        for form in ("acc", "gen", "pl", "genpl")
        if (form, name) not in language.spoken()
    ] == []


@pytest.mark.parametrize(
    ("count", "words"), [(1, "1 owcę"), (3, "3 owce"), (5, "5 owiec"), (12, "12 owiec"), (22, "22 owce")]
)
def test_a_phrase_passes_its_case_on_and_counts_as_polish_does(count, words):
    speak("pl")
    sheep = next(one for one in unmodded().species if one.id == "sheep")
    assert format(several(sheep, count), "acc") == words


def test_the_log_declines_species_and_speaks_to_the_player(run):
    moves = unmodded().scenarios["wolf-bridge"].solution
    assert "Zabijasz wilka (9)" in run("sim", "wolf-bridge", "--moves", moves, "--language", "pl")[1]


def test_a_goal_is_put_together_in_polish():
    speak("pl")
    assert goal_text(unmodded().scenarios["night-watch"]).startswith("Dostarcz 2 jagnięta do flagi w ciągu")


def test_json_csv_and_saves_do_not_change_with_the_language(run, tmp_path):
    def outputs(code):
        files = "--csv", tmp_path / f"{code}.csv", "--save", tmp_path / f"{code}.wildgrid"
        run("sim", "wilds", "--seed", 1, "--turns", 2, "--size", "16x12", *files, "--language", code)
        again = run("sim", files[3], "--turns", 2, "--json", "--language", code)
        return again, files[1].read_bytes(), run("--language", code, "list", "--json")

    assert outputs("pl") == outputs("en")


def test_the_option_wins_over_the_setting_and_that_over_the_system(run, home, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pl_PL")
    assert "Klasyka" in run("list")[1]
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text('{"language": "en"}')
    assert "Klasyka" not in run("list")[1]
    assert "Klasyka" in run("list", "--language", "pl-PL")[1]
    assert run("list", "--language", "xx") == (2, "", '--language: unknown language "xx"; choose from en, pl\n')


def test_the_setting_changes_the_window_at_once_and_is_kept(home):
    with Driver() as game:
        game.click("settings")
        game.click("language")
        assert {"Ustawienia", "Polski"} <= set(game.texts())
    assert json.loads((home / "settings.json").read_text())["language"] == "pl"


def test_the_log_so_far_changes_language_with_the_rest():
    with Driver("play", "classic", "--seed", "3") as game:
        game.press("n", "n", "escape")
        english = [line.text for line in game.snapshot.lines]
        game.click("settings")
        game.click("language")
        game.press("escape", "escape")
        polish = [line.text for line in game.snapshot.lines]
        assert len(polish) == len(english) > 0 and not set(polish) & set(english)


def test_a_mod_adds_a_language_as_an_editor_on_windows_saves_it(run, tmp_path):
    mod = mod_with(tmp_path, '\ufeffmsgid "Classic"\r\nmsgstr "Clássico"\r\n', "pt-BR")
    assert "Clássico" in run("list", "--mod", mod, "--language", "pt_BR")[1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('msgid "{a} ate {b}"\nmsgstr "{a} je {c}"\n', 'pl.po: line 1: unknown place "c"'),
        ('msgid "{a} ate {b}"\nmsgstr "{a:>999999999} je"\n', "a form is 2 to 20 small letters"),
        ('msgid "Wolf"\nmsgstr "Żółw"\n'.encode("cp1250"), "line 2: this is not UTF-8"),
        ('msgid "Wolf"\nWilk\n', "pl.po: line 2: "),
    ],
)
def test_a_bad_translation_is_named_and_spoils_only_itself(text, complaint, run, tmp_path):
    mod = mod_with(tmp_path, text)
    status, out, errors = run("mod", "check", mod)
    assert status
    assert complaint in out + errors
    assert "Klasyka" in run("list", "--mod", mod, "--language", "pl")[1]


def test_translate_lists_a_mods_own_texts_or_a_whole_new_language_and_keeps_the_work_done(run, tmp_path):
    mod = mod_with(tmp_path, 'msgid "Lynx"\nmsgstr "Ryś"\n')
    (mod / "species").mkdir()
    (mod / "species/lynx.toml").write_text('like = "wolf"\ndescription = "Tufted."')
    assert run("mod", "translate", mod, "pl")[1].endswith("pl.po: 1 message is left to translate\n")
    assert 'msgstr "Ryś"\n\nmsgid "Tufted."' in (mod / "languages/pl.po").read_text("utf-8")
    run("mod", "translate", mod, "cs")
    assert 'msgid "{n} point"\nmsgid_plural "{n} points"' in (mod / "languages/cs.po").read_text("utf-8")
    assert (mod / "languages/cs.po").read_text("utf-8").startswith('msgid ""\nmsgstr ""\n"Language: cs')
    assert run("mod", "check", mod)[0] == 0


def test_what_an_editor_leaves_beside_a_translation_does_no_harm(run, tmp_path):
    mod = mod_with(tmp_path, 'msgid "Classic"\nmsgstr "Dawniej"\n')
    for name in ("pl.mo", "pl.pot", "pl.bak"):
        (mod / "languages" / name).write_bytes(b"x")
    _, out, warnings = run("list", "--mod", mod, "--language", "pl")
    assert "Dawniej" in out
    assert warnings == f"warning: {mod}/languages/pl.bak: nothing uses it; a translation is languages/CODE.po\n"


def test_a_species_may_have_the_name_of_a_key_that_holds_text(run, tmp_path):
    files = {"species/tips.toml": 'like = "fox"', "scenarios/den.toml": "population.tips = 3"}
    assert run("mod", "translate", write_files(tmp_path, files), "pl")[1].endswith("1 message is left to translate\n")


def test_a_value_is_never_read_as_a_message_and_an_unknown_place_stays():
    assert tr("{a} and {hands}", a="{a}") == "{a} and {hands}"
    assert trn("{n:,} turn", "{n:,} turns", 1200) == "1,200 turns"


def test_numpys_numbers_are_counted_and_grouped_as_pythons_are():
    assert trn("{n} turn", "{n} turns", np.int64(5)) == "5 turns"
    speak("pl")
    assert tr("{n:,}", n=np.int32(12_000)) == tr("{n:,}", n=12_000) != "12,000"


@pytest.mark.parametrize("rule", ["0 / (n - 1000)", "n < 1000 ? 0 : 9", "n < 1000 ? 0 : 0 - 9"])
def test_a_plural_rule_that_fails_only_on_a_large_number_gives_the_last_form(rule):
    language.speak({("", "{n} turn"): language.Translation(("{n} tah", "{n} tahů"), rule)})
    assert [trn("{n} turn", "{n} turns", n) for n in (1, 1000)] == ["1 tah", "1000 tahů"]
