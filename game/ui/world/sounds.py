"""What a turn sounds like."""

import numpy as np

from game.play.snapshot import Snapshot
from game.sim.spec.species import Species
from game.sim.state import events as ev
from game.ui.board.motion import losses_among, motion_of
from game.ui.board.stage import Sign
from game.ui.board.view import BoardView
from game.ui.devices.sound import caller_of, sound_of
from game.ui.services import Services

_VOICE_VOLUME = 0.6
_SOUNDS_OF_SIGNS = {"heartbreak": "hurt", "hit": "fight", "gulp": "meal"}
_SOUNDS_OF_SIGNS |= {name: name for name in ("rescue", "loss", "miss", "splash")}


def play_turn(services: Services, snapshot: Snapshot, view: BoardView, has_ended: bool) -> None:
    events, scenario = snapshot.events, snapshot.scenario
    if snapshot.rescue:
        _play_on_an_island(services, snapshot, view)
        return
    if has_ended and not snapshot.standing.has_sailed:
        services.play_sound("win" if snapshot.outcome == "won" else "death")
        return
    if sound := sound_of(events, scenario):
        services.play_sound(*sound)
    if has_ended and snapshot.outcome == "won":
        services.play_sound("win")
    if _is_newly_hunted(snapshot):
        services.play_sound("alert")
    elif view.shows_sprites and (caller := caller_of(events, scenario)):
        _call(services, caller[0], view.across(caller[1]))


def play_signs(services: Services, snapshot: Snapshot, view: BoardView, signs: list[Sign]) -> None:
    """On an island, each thing is heard as it is seen."""
    for sign in signs if snapshot.rescue else ():
        if sign.name in _SOUNDS_OF_SIGNS:
            services.play_sound(_SOUNDS_OF_SIGNS[sign.name])
        if sign.name in ("rescue", "loss") and (species := snapshot.scenario.of(sign.kind)).is_animal:
            _call(services, species, view.across(sign.cell))


def _play_on_an_island(services: Services, snapshot: Snapshot, view: BoardView) -> None:
    """Only what he does is heard at once, unless nothing is to move."""
    events, scenario = snapshot.events, snapshot.scenario
    if sound := sound_of(events[~np.isin(events["what"], (ev.DELIVERED, ev.DIED, ev.HURT, ev.REACTED))], scenario):
        services.play_sound(*sound)
    if _is_newly_hunted(snapshot):
        services.play_sound("alert")
    for hunter in events[np.isin(events["what"], (ev.CROUCHED, ev.MARKED)) & (events["why"] == ev.AIMED)][:1]:
        _call(services, scenario.of(hunter["who"]), view.across(int(hunter["at"])))
    if len(events) and not view.organisms.motion:
        signs = motion_of(events).signs
        play_signs(services, snapshot, view, [*signs, *losses_among(signs, scenario)])


def _is_newly_hunted(snapshot: Snapshot) -> bool:
    events = snapshot.events
    crouched = events["at"][(events["what"] == ev.CROUCHED) & (events["why"] == ev.AIMED)]
    return any(line[0] in crouched and snapshot.now.player in line for line in snapshot.intents.pounces)


def _call(services: Services, species: Species, pan: float) -> None:
    services.speaker.call(services.installed.library, species, _VOICE_VOLUME * services.settings.volume / 100, pan)
