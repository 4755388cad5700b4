import shutil
import zipfile

import pytest

from game.content import own_mod
from game.content.mod import read_mod
from game.errors import InputError
from tests.voyage.runs import begun, write
from tests.worlds import png, write_files
from tools.driver import Driver, pygame


def drop(game, path, on=None):
    if on is not None:
        game.point(on)
    game.post(pygame.DROPFILE, file=str(path))
    game.settle()


def picture_of(game, name):
    return game.services.installed.library.asset(f"sprites/{name}").data


def open_studio(game, key):
    for id in ("mods", f"mod:{key}", "studio"):
        game.click(id)


def shows(game, colour):
    return pygame.mask.from_threshold(game.picture(), colour, (1, 1, 1)).count() > 5000


@pytest.mark.parametrize("is_on", [True, False])
def test_the_studio_follows_a_mods_files_and_tells_their_problems(home, is_on):
    mod = write_files(home / "mods/mine", {"sprites/wolf.png": png("magenta")})
    with Driver() as game:
        game.services.settings.mods["mine"] = is_on
        open_studio(game, "mine")
        assert shows(game, "magenta")
        assert {"Walking", "Asleep", "Water", "None with this sprite."} <= set(game.texts())
        write_files(mod, {"sprites/wolf.png": png("cyan", size=(40, 16)), "sprites/fox.gif": b"GIF89a"})
        game.until(lambda: shows(game, "cyan") and ("fox.gif" in game.toasts) == is_on, 10)
        assert [(entry.name, entry.problems[0].is_error) for entry in game.scene.case.own] == [
            ("fox", True),
            ("wolf", False),
        ]
        assert "40x16" in " ".join(game.texts())


def test_a_new_warning_shows_live_and_an_old_one_does_not_nag(home):
    mod = write_files(home / "mods/mine", {"mod.toml": "url = 1"})
    with Driver() as game:
        assert game.toasts == ""
        write_files(mod, {"sprites/wolff.png": png("red")})
        game.until(lambda: 'did you mean "wolf"' in game.toasts, 10)


def test_drops_in_the_studio_are_undone_in_turn_and_the_mod_is_packed(home, tmp_path):
    art = write_files(tmp_path / "art", {"a.png": png("red", "blue"), "a.toml": "scale = 2", "b.PNG": png("green")})
    with Driver() as game:
        usual = picture_of(game, "fox")
        open_studio(game, "example:bear")
        drop(game, art / "a.png", "sprite:fox")
        drop(game, art / "b.PNG", "pack")
        assert picture_of(game, "fox") == png("green")
        assert game.services.art.named("fox").asset.scale is None
        game.click("undo")
        assert picture_of(game, "fox") == png("red", "blue") and game.services.art.named("fox").asset.scale == 2
        game.click("pack")
        game.click("undo")
        assert picture_of(game, "fox") == usual and not game.control("undo").is_enabled
    packed = home / "packed/my-sprites.zip"
    assert zipfile.ZipFile(packed).namelist() == ["mod.toml", "sprites/fox.png", "sprites/fox.toml"]
    assert read_mod(packed).items["sprites/fox"].data == png("red", "blue")


def test_a_picture_dropped_on_a_creature_wins_over_other_mods(world, home, tmp_path):
    write_files(home, {"mods/zoo/sprites/wolf.png": png("blue")})
    art = write_files(tmp_path / "art", {"a.png": png("red"), "bad.png": png("green")[:40]})
    game = world("W...@/.....")
    drop(game, art / "a.png", game.cell(2, 0))
    assert "on a creature" in game.toasts and not own_mod.folder().exists()
    drop(game, art / "a.png", game.cell(0, 0))
    drop(game, art / "bad.png", game.cell(0, 0))
    assert "bad.png: the picture is cut short" in game.toasts
    assert (game.showing, picture_of(game, "wolf")) == ("World", png("red"))


def test_undoing_keeps_what_was_painted_since_and_no_name_leaves_the_mod(tmp_path):
    picture = write_files(tmp_path, {"a.png": png("red")}) / "a.png"
    own_mod.adopt(picture, "wolf")
    write_files(own_mod.folder(), {"sprites/wolf.png": png("blue")})
    own_mod.undo()
    assert [file.read_bytes() for file in own_mod.folder().rglob("*.png")] == [png("blue")]
    assert not read_mod(own_mod.folder()).under("sprites")
    with pytest.raises(InputError):
        own_mod.adopt(picture, "../../wolf")


def test_a_dropped_voyage_opens_and_an_old_copy_loses_no_progress(home, tmp_path):
    copy = write(begun(7), tmp_path / "friend.voyage")
    with Driver() as game:
        drop(game, copy)
        assert (game.showing, game.voyage.terms.seed) == ("Home", 7)
        game.land()
        drop(game, copy)
        assert game.showing == "World"
        shutil.copy(write_files(tmp_path, {"x": "{"}) / "x", copy)
        drop(game, copy)
        assert "damaged" in game.toasts and game.showing == "World"
