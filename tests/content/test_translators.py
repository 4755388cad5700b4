"""Translators' files, with GNU gettext as the judge, and the choice among them."""

import ctypes
import gettext
import io
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from game import language
from game.content import locales
from game.content.languages import PoFile, chosen
from game.language import tr, trn
from tests.worlds import ROOT, write_files

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="It needs GNU gettext.")
HEADER = """# A translator <a@example.org>, 2026.
msgid ""
msgstr ""
"PO-Revision-Date: 2026-03-01 12:00+01:00\\n"
"Last-Translator: A <a@example.org>\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=n == 1 ? 0 : n == 2 ? 1 : 2;\\n"
"X-Generator: Poedit 3.4\\n"

"""
SEA, WINS = 'msgid "Sea"\nmsgstr "Meer"\n', 'msgid "{n} win"\nmsgid_plural "{n} wins"\n'
ACCEPTED = [
    'msgid\t"Sea"\nmsgstr\t"Meer"',
    '#-----\n#x\nmsgid"Sea"\nmsgstr"Meer"',
    'msgid "Sea" msgstr "Me" "er" # a note',
    '  msgid\n"Sea"\n\nmsgstr\n"Me\\\ner"',
    'domain "x"\nmsgctxt "acc"\nmsgid "Sea"\nmsgstr "M\\145\\x65r \\303\\251 \\"a\\" \\\\n"',
    '#, fuzzy\n#~| msgid "a"\n#~ msgid "b"\n#~ msgstr "c"\n\n' + SEA,
    '#, python-brace-format, fuzzy\n#| msgid "See"\n' + SEA,
    WINS + 'msgstr [ 0 ] "a"\nmsgstr[1] "b"\nmsgstr[2] "c"\nmsgstr[3] "d"',
]
REFUSED = [
    ('msgid "Sea"\nmsgstr "Meer', 2),
    ('msgid "Sea"\nmsgstr "Me\\qer"', 2),
    ('msgid "Sea"\nmsgstr "M"e"er"', 2),
    ('msgid "Sea"\nmsgstr “Meer”', 2),
    ('msgid "Sea"\nmsgstr', 1),
    ('msgid "Sea"\n', 1),
    ('msgid "Sea"\n# a note\nmsgstr "Meer"', 1),
    ('msgid "Sea"\nmsgstr[0] "Meer"', 1),
    ('msgid "Sea"\nmsgstr "Meer\\n"', 1),
    (WINS + 'msgstr[1] "a"', 1),
    ('msgid "Bay"\nmsgstr "a"\nmsgid "Bay"\nmsgstr "b"', 3),
    ('<<<<<<< HEAD\nmsgid "Bay"\nmsgstr "a"', 1),
]


def msgfmt(data):
    return subprocess.run(["msgfmt", "-o", "-", "-"], input=data, capture_output=True)


@needs_gettext
@pytest.mark.parametrize(
    "data",
    [
        *((HEADER + text + "\n").encode() for text in ACCEPTED),
        (HEADER + SEA).replace("\n", "\r\n").encode(),
        (HEADER + SEA).replace("UTF-8", "ISO-8859-2").replace("Meer", "Żółw").encode("iso-8859-2"),
    ],
    ids=range(len(ACCEPTED) + 2),
)
def test_what_msgfmt_accepts_loads_with_the_same_texts(data):
    compiled, file = gettext.GNUTranslations(io.BytesIO(msgfmt(data).stdout)), PoFile("de", data)
    assert (file.problems, file.doubts) == ([], [])
    texts = [text for one in file.catalogue.values() for text in one.texts]
    assert texts == [text for key, text in compiled._catalog.items() if key]


@needs_gettext
@pytest.mark.parametrize(("text", "line"), REFUSED)
def test_what_msgfmt_refuses_is_refused_with_its_line_and_spoils_only_itself(text, line):
    data = f'{HEADER}# Next\n{text}\n\nmsgid "Wolf"\nmsgstr "Wilk"\n'.encode()
    file = PoFile("de", data)
    assert msgfmt(data).returncode
    assert file.problems[0].startswith(f"line {HEADER.count(chr(10)) + 1 + line}: ")
    assert ("", "Wolf") in file.catalogue and ("", "Sea") not in file.catalogue


@needs_gettext
def test_the_games_own_file_reads_the_same_once_msgcat_has_rewritten_it():
    path = ROOT / "assets/base/languages/pl.po"
    rewritten = subprocess.run(["msgcat", "--indent", "--width=40", path], capture_output=True, check=True).stdout
    assert PoFile("pl", rewritten).catalogue == PoFile("pl", path.read_bytes()).catalogue != {}


@pytest.mark.parametrize("text", ["{ world }", "{world", "\uff5bworld\uff5d", "{}"])
def test_a_mistyped_place_gets_a_warning_and_the_english(text):
    file = PoFile("de", f'msgid "In {{world}}"\nmsgstr "Im {text}"'.encode())
    language.speak(file.catalogue)
    assert (tr("In {world}", world="Sea"), file.problems, len(file.doubts)) == ("In Sea", [], 1)


def test_the_plural_forms_that_are_filled_are_used():
    file = PoFile("de", f'{HEADER}{WINS}msgstr[0] "{{n}} a"\nmsgstr[1] ""\nmsgstr[2] "{{n}} c"'.encode())
    language.speak(file.catalogue)
    assert [trn("{n} win", "{n} wins", n) for n in (1, 2, 3)] == ["1 a", "2 wins", "3 c"]
    assert "msgstr[1] is empty" in file.doubts[0]


@pytest.mark.parametrize("rule", ["nplurals=INTEGER; plural=EXPRESSION;", "nplurals=2; plural=1/n;"])
def test_a_plural_rule_that_does_not_work_gives_way_to_the_languages_own(rule):
    header = f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n'
    file = PoFile("pl", f'{header}{WINS}msgstr[0] "a"\nmsgstr[1] "b"\nmsgstr[2] "c"'.encode())
    assert (file.catalogue["", "{n} win"].for_count(5), len(file.doubts)) == ("c", 1)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh_hans"),
        ({"LANG": "zh_HK.UTF-8"}, "zh_hant"),
        ({"LANG": "pt_PT"}, "pt_br"),
        ({"LANG": "no_NO"}, "nb_no"),
        ({"LANG": "sr_RS.UTF-8@latin"}, "sr@latin"),
        ({"LANG": "sr_RS.UTF-8"}, "sr"),
        ({"LANG": "uk_UA"}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANGUAGE": "csb:pl", "LANG": "en_GB"}, "pl"),
        ({"LANGUAGE": "en_GB:pl"}, "en"),
        ({"LC_MESSAGES": "ru_RU", "LANG": "pl_PL"}, "ru"),
    ],
)
def test_the_system_gets_the_nearest_translation(monkeypatch, variables, code):
    monkeypatch.setattr(locales, "os", SimpleNamespace(environ=variables))
    codes = ["pl", "ru", "zh_hans", "zh_hant", "pt_br", "nb_no", "sr", "sr@latin", "my words"]
    assert chosen([PoFile(one, b"") for one in codes], None, "") == code


def test_windows_is_asked_for_its_display_language(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0809)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(locales, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(locales, "os", SimpleNamespace(environ={}))
    assert locales.of_the_system() == ["en_gb"]


@needs_gettext
def test_translate_keeps_an_editors_file_as_it_was_and_revives_what_is_obsolete(run, tmp_path):
    before = HEADER + '#, fuzzy\n#| msgid "See"\n' + SEA + '\n#~| msgid "a"\n#~ msgid "Wolf"\n#~ msgstr "Lobo"\n'
    mod = write_files(tmp_path / "mod", {"languages/pt_BR.po": before.replace("\n", "\r\n").encode()})
    assert run("mod", "translate", mod, "pt-br")[0] == 0
    after = (mod / "languages/pt_BR.po").read_bytes()
    assert after.decode().startswith(before.replace("#~|", "#|").replace("#~ ", "").replace("\n", "\r\n"))
    assert (msgfmt(after).returncode, b'msgstr[2] ""' in after) == (0, True)
    run("mod", "translate", mod, "zh-hant")
    assert '"Language: zh_Hant' in (mod / "languages/zh_Hant.po").read_text("utf-8")


def test_mod_check_names_letters_that_no_font_has(run, tmp_path):
    mod = write_files(tmp_path / "mod", {"languages/ja.po": 'msgid "Sea"\nmsgstr "海 ż"'.encode()})
    assert "ja.po: no font has 海, so" in run("mod", "check", mod)[2]
