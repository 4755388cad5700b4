"""What a turn sounds like."""

from game.play.snapshot import Snapshot
from game.sim.state.events import AIMED, CROUCHED
from game.ui.board.view import BoardView
from game.ui.devices.sound import caller_of, sound_of
from game.ui.services import Services

_VOICE_VOLUME = 0.6


def play_turn(services: Services, snapshot: Snapshot, view: BoardView, has_ended: bool) -> None:
    events, scenario = snapshot.events, snapshot.scenario
    if has_ended and not snapshot.standing.has_sailed:
        services.play_sound("win" if snapshot.outcome == "won" else "death")
        return
    if sound := sound_of(events, scenario):
        services.play_sound(*sound)
    if has_ended and snapshot.outcome == "won":
        services.play_sound("win")
    crouched = events["at"][(events["what"] == CROUCHED) & (events["why"] == AIMED)]
    if any(line[0] in crouched and snapshot.now.player in line for line in snapshot.intents.pounces):
        services.play_sound("alert")
    elif view.shows_sprites and (caller := caller_of(events, scenario)):
        volume = _VOICE_VOLUME * services.settings.volume / 100
        services.speaker.call(services.installed.library, caller[0], volume, view.across(caller[1]))
