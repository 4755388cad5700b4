"""The scene in which a world is played: actions go to the session, and its snapshots to the screen."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pygame
from pygame.event import Event

from game.history import slots
from game.language import tr
from game.play import records
from game.play.danger import Danger, DangerGauge
from game.play.draft import Draft
from game.play.session import Session
from game.play.snapshot import Snapshot
from game.sim.commands import ABILITY, WAIT
from game.ui.board.boat import SAILING_SECONDS
from game.ui.board.island.view import view_of
from game.ui.devices.actions import CANCELS, CONFIRMS, HEADINGS, Action
from game.ui.devices.keyboard import digit_of
from game.ui.devices.sound import Soundscape
from game.ui.menus.guide import GuideScene
from game.ui.scene import Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Response
from game.ui.world import ending, exits, permits, sounds
from game.ui.world.building import BuildingScene
from game.ui.world.cards import Extras
from game.ui.world.commentary import Commentary
from game.ui.world.cursor import Cursor
from game.ui.world.dropping import creature_at
from game.ui.world.hands import VERBS, Hands
from game.ui.world.hinting import Hinter
from game.ui.world.questions import Lab
from game.ui.world.sailing import SailingScene
from game.ui.world.screen import WorldScreen
from game.ui.world.watcher import RulesWatcher

if TYPE_CHECKING:
    from game.play.island import Island

_ENDING_DELAY_SECONDS = 0.7
# After this long with no input, a held world stops breathing and uses no CPU. One that awaits a move waits longer.
_AWAKE_SECONDS, _PONDERING_SECONDS = 3.0, 40.0
_THINKING_SECONDS = 0.005  # more of each frame for the danger marks, once nothing is in motion
_POINTING_SECONDS = 1.0
_ZOOM_A_PRESS = 1.4
_LISTENING_SECONDS = 0.5
_ISLAND_OVERHANG = 58
_LONE_WEATHER, _STORMS_RISE = 0.15, 0.7


class WorldScene(Scene):
    is_sheet = False

    def __init__(self, services: Services, session: Session, island: Island | None = None) -> None:
        """With `island`, the world is one of a voyage."""
        super().__init__(services)
        self.island, self.sailing = island, island.sailing if island else None
        self._commentary = Commentary(services, session, island)
        snapshot = session.snapshot
        self.session, self.view = session, view_of(snapshot, _nearness_of_the_storm(island))
        self.cursor, self.gauge = Cursor(session, self.view), DangerGauge()
        self.hands = Hands(session, services.toasts)
        self.hinter, self._draft = Hinter(services, session), Draft()
        self.screen = WorldScreen(services, session, self.cursor, self.hands, self.gauge)
        self.screen.overhang = _ISLAND_OVERHANG if island and not snapshot.rescue else 0
        self.looking = self.screen.looking
        self.lab = Lab(services, session, self.screen.cards)
        self._since_ending, self._lain_for, self._until_rest = 0.0, 0.0, _AWAKE_SECONDS
        self._watcher, self._pointer = RulesWatcher(services, session.start), self.focus.pointer
        self.soundscape, self._until_listening, self._language = None, 0.0, services.language
        self.view.tell(snapshot, 0 if services.settings.reduced_motion else session.clock.motion_seconds)
        self.toasts_at = self._commentary.place_for_toasts
        services.display.window.title = f"Wildgrid: {tr(snapshot.scenario.name)}".replace("\0", "")

    @property
    def is_lively(self) -> bool:
        is_playing = self.session.clock.is_running or self.session.is_busy or bool(self.cursor.walk)
        is_working = self.gauge.is_working or self.hinter.is_thinking or self.looking.foresight.is_working
        return self.view.is_moving or self.view.boat.is_moving or is_working or is_playing

    @property
    def frame_rate(self) -> int:
        is_pondering = bool(self.session.snapshot.player) and not self.services.settings.reduced_motion
        return 60 if self.is_lively else 15 if self._until_rest + _PONDERING_SECONDS * is_pondering > 0 else 0

    def lets_repeat(self, action: Action) -> bool:
        if self.session.is_busy and self.session.destination is None:
            return False
        if not (self.island and self.island.wants_each_press):
            return True
        return action is Action.STEP and not self.view.organisms.motion and self.island.can_wait_on

    @property
    def extras(self) -> Extras:
        portrait = self.cursor.portrait
        outlook = self.looking.foresight.outlook(self.looking.word) if portrait else None  # not the last picture's
        quarry = outlook.preview.quarries.get(portrait.cell, 0) if portrait and outlook else 0
        steps = Danger({}) if self.hands.choosing else self.gauge.danger
        return self._commentary.extras(self.hinter.text, steps)._replace(quarry=quarry)

    def draw(self, ui: Ui) -> None:
        self.screen.draw(ui, self._open_guide, self.extras)
        self.hinter.draw(ui, self.view.camera)

    def touch_up(self, ui: Ui) -> bool:
        if is_done := not self.focus.id and self.screen.touch_up(ui, self.extras):
            self.hinter.draw(ui, self.view.camera)
        return is_done

    def takes_key(self, event: Event) -> bool:
        """Shift looks at a move. The digits unload, unless the player has given them other work."""
        action = self.services.keyboard.action(event)
        if action in HEADINGS and event.mod & pygame.KMOD_SHIFT and self.looking.is_possible and not self.focus.id:
            self.looking.heading, self._until_rest = action, _AWAKE_SECONDS
            self.view.organisms.advance(math.inf)
            return True
        digit = None if action else digit_of(event)
        if digit:
            self._until_rest, self.cursor.walk = _AWAKE_SECONDS, None
            self.hands.unload(digit - 1)
            self._receive()
        return bool(digit)

    def notice_release(self, event: Event) -> None:
        if getattr(event, "key", None) in (pygame.K_LSHIFT, pygame.K_RSHIFT):
            self.looking.heading = None

    def handle(self, action: Action) -> Response:
        self._until_rest, self.cursor.walk, self.looking.heading = _AWAKE_SECONDS, None, None
        is_among_buttons = bool(self.focus.id) and action in (*HEADINGS, *CONFIRMS, *CANCELS)
        if is_among_buttons or action in (Action.NEXT, Action.PREVIOUS):
            return self._navigate(action)
        if action in HEADINGS:
            self.focus.is_pointing = False  # The player has gone over to the keys.
        if self.session.has_just_ended and action in (Action.STEP, Action.RUN, *HEADINGS):
            return None  # The ending is about to be told.
        if not permits.allows(self.session.snapshot.mode, action):
            return self._refuse(action)
        response = None if self._aim(action) or self.cursor.handle(action) else self._obey(action)
        self._receive()
        return response

    def _refuse(self, action: Action) -> Response:
        if action in permits.WITH_SAVES:
            self.services.toasts.refuse(tr("A voyage saves itself after each move, and has no restart or load."))
        return Action.STEP if action is Action.RUN else None

    def _aim(self, action: Action) -> bool:
        """Returns whether the action was for the hands. While they wait for a direction, any other calls that off."""
        hands, stick = self.hands, self.services.gamepads.aim
        if action in VERBS:
            self.cursor.put_down()
            self.focus.id = None
            hands.begin(action, self.cursor.word_for(stick) if stick else "")
        elif not hands.choosing:
            return False
        elif heading := action if action in HEADINGS else stick if action is Action.PAD_CONFIRM else None:
            hands.choose(self.cursor.word_for(heading))
        else:
            hands.choosing = None
            return action in (*CANCELS, *CONFIRMS)
        return True

    def _obey(self, action: Action) -> Response:
        session, view, settings = self.session, self.view, self.services.settings
        match action:
            case _ if action in HEADINGS and not session.snapshot.player:
                view.nudge(*HEADINGS[action])
            case _ if action in HEADINGS:
                if (word := self.cursor.word_for(action)) in view.board.grid.directions:
                    self._move(word)
                else:
                    self.services.toasts.refuse(tr("This board has no steps in that direction."))
            case Action.STEP | Action.ABILITY:
                self._move(WAIT if action is Action.STEP else ABILITY)
            case Action.STOW:
                self.hands.stow()
            case Action.SAIL if self.hands.reaches_boat():
                if session.snapshot.standing.present and not (session.snapshot.standing.has_failed or self.island):
                    return Push(SailingScene(self.services, session))
                self._move("sail")
            case Action.LOG:
                self.screen.cards.is_log_open ^= True
            case Action.LAB | Action.WHAT_IF | Action.TIMELINE:
                return self.lab.take(action, self.focus, self._receive)
            case Action.RUN:
                session.run_or_hold()
            case Action.FASTER | Action.SLOWER:
                session.clock.shift(1 if action is Action.FASTER else -1)
            case Action.BACK if self.island:
                self.island.rewind()
            case Action.BACK | Action.REDO:
                session.step_through_time(1 if action is Action.REDO else -1)
            case Action.BRING_BACK:
                session.bring_back()
            case Action.QUICK_SAVE:
                session.save(slots.quick_path())
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                view.zoom_by(_ZOOM_A_PRESS if action is Action.ZOOM_IN else 1 / _ZOOM_A_PRESS)
            case Action.FIT:
                view.toggle_fit()
            case Action.MARKS:
                settings.danger_marks = not settings.danger_marks
            case Action.PAD_CONFIRM:
                return self.services.gamepads.aim or Action.STEP
            case Action.PAD_CANCEL:
                return Action.BACK
            case Action.GUIDE:
                return self._open_guide(self.cursor.portrait.species.id if self.cursor.portrait else "")
            case Action.HINT:
                self.hinter.ask()
            case Action.MAKE_PUZZLE:
                session.clock.hold()
                return Push(BuildingScene(self.services, session.snapshot, self._draft))
            case Action.STORY:
                return self._open_story()
            case _:
                return exits.take(action, self.services, session)
        return None

    def _move(self, word: str) -> None:
        self.view.is_following = True
        self.session.move(word)

    def _navigate(self, action: Action) -> Response:
        brush = self.cursor.brush
        if brush and not self.focus.id:
            self.focus.id = brush  # That is its swatch's id.
            return None
        response = self.focus.navigate(action)
        has_picked = action in CONFIRMS and self.focus.id in (brush, self.cursor.brush)
        if has_picked or response in (Action.LOOK, Action.BRUSH) or action in CANCELS:
            self.focus.id = None  # The keys go back to the board.
        return response

    def update(self, seconds: float) -> Response:
        session, settings = self.session, self.services.settings
        self._watch_pointer(seconds)
        if self.island:
            self.island.pass_time(seconds)
        session.view = self.view.camera.area(2)
        self._receive()
        self.screen.cards.traits.update(self.focus)
        session.pass_time(seconds)
        dead_end = self.hinter.update()
        self._receive()
        has_just_moved = self.view.organisms.motion is not None and not self.view.organisms.time
        self.view.update(seconds, settings.reduced_motion)
        sounds.play_signs(self.services, session.snapshot, self.view, self.view.just_shown)
        if not has_just_moved:
            self.looking.foresight.work(self.looking.word)
        is_weighed = (settings.danger_marks or bool(self.cursor.walk)) and not self.looking.is_possible
        self.gauge.update(session, is_weighed and not session.clock.is_running, self.hands.verbs)
        self._walk_on(seconds)
        self.cursor.inspect()
        if session.autosave.is_due(seconds):
            self.cover()
        self._watcher.update(seconds)
        self._listen(seconds)
        self._since_ending = self._since_ending + seconds if session.has_just_ended else 0
        if self.view.organisms.motion and session.snapshot.rescue:
            self._since_ending = 0
        if self._since_ending < (SAILING_SECONDS if session.snapshot.standing.has_sailed else _ENDING_DELAY_SECONDS):
            return dead_end
        session.has_just_ended = False
        return self._open_story()

    def use_spare_time(self, deadline: float) -> None:
        self.gauge.work(self.session, deadline + _THINKING_SECONDS * (not self.view.is_moving))

    def _listen(self, seconds: float) -> None:
        self._until_listening -= seconds
        if self._until_listening <= 0:
            rise = max(self.view.rise, _STORMS_RISE if self.island and self.island.is_storm else 0)
            self.soundscape = Soundscape("island", self.view.ground_shares(), rise)
            self._until_listening = _LISTENING_SECONDS

    def _walk_on(self, seconds: float) -> None:
        walk, session = self.cursor.walk, self.session
        if not walk or not walk.is_due(seconds) or session.is_busy or not self.gauge.is_fit_to_walk_by:
            return
        if word := walk.next_word(session.snapshot, self.gauge.danger.chances):
            self._move(word)
        else:
            self.cursor.walk = None

    def _watch_pointer(self, seconds: float) -> None:
        """One that is left lying on a running world stops inspecting whatever passes under it."""
        is_still = self._pointer == self.focus.pointer
        self._until_rest = self._until_rest - seconds if is_still and not self.is_lively else _AWAKE_SECONDS
        is_lying = is_still and self.session.clock.is_running and self.cursor.hovered
        self._pointer, self._lain_for = self.focus.pointer, self._lain_for + seconds if is_lying else 0
        if self._lain_for > _POINTING_SECONDS:
            self.focus.is_pointing = False

    def _receive(self) -> None:
        self._commentary.pass_on_warning()
        for before, snapshot in self.session.arrivals():
            self._show(snapshot)
            self.hinter.follow(snapshot)
            if not self.hands.aims:
                self.hands.choosing = None
            if snapshot.position < before.position:
                self.cursor.walk = None
            if snapshot.is_new:
                records.keep(snapshot, self.services.settings)
            if snapshot.now.edits > before.now.edits:
                self.cursor.put_down_if_spent()

    def _show(self, snapshot: Snapshot) -> None:
        services, seconds = self.services, self.session.clock.motion_seconds
        self.view.subject = snapshot.followed or snapshot.now.player or snapshot.died_at
        self.view.tell(snapshot, 0 if services.settings.reduced_motion else seconds, not self.session.clock.is_running)
        self.toasts_at = self._commentary.place_for_toasts
        sounds.play_turn(services, snapshot, self.view, bool(snapshot.outcome and self.session.has_just_ended))

    def _open_guide(self, species: str) -> Response:
        return Push(GuideScene(self.services, self.session.snapshot.scenario, species))

    def _open_story(self) -> Response:
        self.screen.aside = ending.WIDTH
        return Push(self._commentary.story())

    def sprite_under_pointer(self) -> tuple[str, str] | None:
        return creature_at(self.view, self.focus.pointer, self.services)

    def secure(self) -> str:
        return (self.sailing or self.session).secure()

    def cover(self) -> None:
        self.session.save_progress()
        self.services.remember()  # for the best score

    def uncover(self) -> None:
        self._until_rest, self.screen.aside = _AWAKE_SECONDS, 0
        if self._language != self.services.language:
            self._language = self.services.language
            self.session.translate_log()

    def close(self, is_replaced: bool) -> None:
        self._watcher.close()
        self.hinter.drop()
        self.session.close(is_replaced)
        self.services.remember()


def _nearness_of_the_storm(island: Island | None) -> float:
    if not island:
        return _LONE_WEATHER
    return 1 if island.is_storm else 0.7 * (island.number - 1) / max(1, island.of)
