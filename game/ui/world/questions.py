"""The ways from a world into its lab: the sliders, the timeline in large, and what if."""

from collections.abc import Callable

from game.errors import InputError
from game.language import tr
from game.play.session import Session
from game.ui.devices.actions import Action
from game.ui.scene import Push
from game.ui.services import Services
from game.ui.widgets.focus import Focus, Response
from game.ui.world.cards import Cards
from game.ui.world.lab import traits_card
from game.ui.world.lab.what_if import WhatIfScene


class Lab:
    def __init__(self, services: Services, session: Session, cards: Cards) -> None:
        self._services, self._session, self._cards = services, session, cards
        self._form: WhatIfScene | None = None

    def take(self, action: Action, focus: Focus, receive: Callable[[], None]) -> Response:
        session, cards = self._session, self._cards
        if action is Action.TIMELINE:
            from game.ui.world.lab.timeline_sheet import TimelineScene

            session.clock.hold()
            return Push(TimelineScene(self._services, session, cards.graph_style, receive))
        if not session.snapshot.mode.brush:
            raise InputError(tr("The rules of a challenge or a voyage cannot be changed."))
        if action is Action.WHAT_IF:
            return self._what_if()
        cards.traits.is_open = bool(cards.cursor.brush) or not cards.traits.is_open
        cards.cursor.put_down()
        is_clicked = focus.is_pointing and focus.hovered and focus.hovered.id == action.word
        focus.id = traits_card.FIRST_CONTROL if cards.traits.is_open and not is_clicked else None
        return None

    def _what_if(self) -> Response:
        """Its form, which comes back with the same action once it has been answered."""
        session, form, self._form = self._session, self._form, None
        session.clock.hold()
        if form and form.comparison:
            from game.ui.world.lab.side_by_side import SideBySideScene

            return Push(SideBySideScene(self._services, session, form.comparison, form.title, form.kind))
        self._form = WhatIfScene(self._services, session, self._cards.traits.species_id)
        return Push(self._form)
