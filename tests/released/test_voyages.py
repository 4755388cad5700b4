"""Voyages of format 1 open whole."""

import json
import zlib

import pytest

from game.errors import InputError
from game.sim.asking.player import outcome_of
from game.voyage import storage
from game.voyage.catalogue import catalogue_of
from game.voyage.journal import Journal
from tests.released import VOYAGES, library_with, unpack_voyage
from tests.voyage.runs import make, sailed_to, write


def opened(name, engine, mod=None):
    path, catalogue = unpack_voyage(name, storage.folder()), catalogue_of(library_with(mod or name.split("-")[0]))
    run = storage.read(path, engine)
    run.found_home(catalogue, engine)
    return path, run, catalogue


@pytest.mark.parametrize("name", VOYAGES)
def test_it_verifies_with_no_mods_and_is_left_as_it_was(name, run, tmp_path, compiled):
    was, path = VOYAGES[name], unpack_voyage(name, tmp_path)
    data = path.read_bytes()
    status, line, _ = run("verify", path, "--json", "--engine", "compiled")
    told = json.loads(line)
    assert (status, told["won"], told["score"], told["boons"]) == (0, was["phase"] == "won", was["score"], was["boons"])
    assert [(one["ending"], one["turns"]) for one in told["islands"]] == list(
        zip(was["endings"], was["turns"], strict=True)
    )
    assert path.read_bytes() == data


def test_a_move_that_was_altered_does_not_verify(run, tmp_path):
    path = unpack_voyage("base-island", tmp_path)
    voyage = json.loads(path.read_bytes())["voyage"]
    voyage["legs"][2]["moves"].append("wait")
    body = json.dumps(voyage)
    path.write_text(f'{{"format":1,"checksum":{zlib.crc32(body.encode())},"voyage":{body}}}')
    status, told, _ = run("verify", path)
    assert (status, "stop 3" in told) == (1, True)


def test_it_stays_in_the_journal_with_its_score_and_what_it_opened():
    for name in VOYAGES:
        unpack_voyage(name, storage.folder())
    journal, base = Journal.read(), catalogue_of(library_with("base"))
    assert {path.stem: voyage.score for path, voyage in journal.entries} == {
        name: was["score"] for name, was in VOYAGES.items()
    }
    assert (journal.open_tiers(base), len(journal.open_kits(base)), journal.best(1, False)) == (2, 3, 19)


@pytest.mark.parametrize("mod", ["base", "savanna"])
def test_one_bound_for_home_is_scored_as_before(mod, compiled):
    _, run, _ = opened(f"{mod}-home", compiled)
    run.reckon()
    assert (run.voyage.phase, run.voyage.score) == ("won", VOYAGES[f"{mod}-won"]["score"])


@pytest.mark.parametrize(
    ("name", "mod"), [("savanna-home", "base"), ("base-home", "savanna"), ("savanna-chart", "base")]
)
def test_under_other_mods_it_says_so_and_waits(name, mod, compiled):
    with pytest.raises(InputError, match="waits for the mods"):
        opened(name, compiled, mod)


@pytest.mark.parametrize(
    "name", [f"{mod}-{phase}" for mod in ("base", "savanna") for phase in ("chart", "boon", "island")]
)
def test_one_under_way_goes_on_with_its_settlers_at_home_and_its_boons(name, compiled):
    (path, run, catalogue), was = opened(name, compiled), VOYAGES[name]
    for settler, count in was["settlers"].items():
        assert run.voyage.counts.get(settler, 0) + run.voyage.stores.aboard.get(settler, 0) >= count
    assert (run.voyage.phase, list(run.voyage.boons)) == (was["phase"], was["boons"])
    if was["rest"]:
        make(run, was["rest"]).leave()
        assert run.voyage.visits[-1].result.ending == "done"
    sailed_to(run, "island", catalogue)
    again = storage.read(write(run, path), compiled)
    assert (again.voyage, storage.divergence(path, again, compiled)) == (run.voyage, None)


def test_a_death_that_could_be_taken_back_still_can(compiled):
    _, run, _ = opened("base-lost", compiled)
    assert outcome_of(run.islands[-1].world) == "lost"
    run.rewind()
    assert (outcome_of(run.islands[-1].world), run.voyage.stores.rewinds) == (None, 2)
