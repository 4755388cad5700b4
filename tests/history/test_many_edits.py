"""Edits within one turn are packed once, however many there are."""

from game.history import game as game_module
from game.history.game import Game, first_divergence
from game.sim import commands
from game.sim.engine import PLAIN
from tests.worlds import drawn, map_of


def test_edits_are_hashed_and_packed_together_and_each_can_still_be_stepped_back(monkeypatch):
    game, packed, pack = Game.start(drawn("." * 200, still=["sheep"]), 1), [], game_module.pack_events
    monkeypatch.setattr(game_module, "pack_events", lambda events, by: packed.append(len(events)) or pack(events, by))
    hashed, hash_of = [], game.world.hash
    monkeypatch.setattr(game.world, "hash", lambda: hashed.append(1) or hash_of())
    for word in [*(f"put:sheep:{x}:0" for x in range(200)), "cull:sheep:50%", "wait"]:
        game.do(commands.parse(word, game.world.scenario))
    assert packed == [300, len(game.events_at(1))] and len(hashed) == 2
    assert game.timeline.notes.marks == ((0, "cull:sheep:50%"),)
    assert first_divergence(game.world.origin, 1, game.timeline.records, PLAIN) is None
    for _ in range(3):
        game.step_through_time(-1)
    assert map_of(game.world) == "S" * 199 + "."
