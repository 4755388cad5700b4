"""An island of a voyage in play: what is warned of, counted and written down there, and what the cards say of it."""

import math
from collections import Counter
from typing import NamedTuple

from game.history.mode import Mode
from game.language import tr, trn
from game.play.clock import Clock
from game.play.home_words import Forecaster, meaning, stake
from game.play.remark import Remark, StormForecast
from game.play.runner import is_blocked
from game.play.session import Session
from game.play.start import Start
from game.play.teaching import moments_in_a_flood, moments_with_a_tide
from game.play.voyage_session import VoyageSession
from game.play.voyage_words import Names, cost_of_leaving
from game.sim import commands
from game.sim.asking.player import outcome_of, player_of, standing_of
from game.sim.asking.preview import preview
from game.sim.asking.rescue import animals_among, rescue_of
from game.sim.asking.warning import Consequence, consequence_of
from game.sim.commands import Command
from game.sim.spec.verbs import STEP
from game.sim.state.arrays import EMPTY, WALL
from game.voyage import storm
from game.voyage.landing import animals_in

_MODE = Mode(rewind=False, saves=False, clock=False)
_READING_SECONDS, _TURNS_TO_ACT = 0.35, 2


class _Asked(NamedTuple):
    """A command that was stopped with a warning."""

    world: str  # its hash
    word: str


class Island:
    """The session asks it before each move, and tells it after."""

    def __init__(self, sailing: VoyageSession, budget: int) -> None:
        self.sailing, self._run, self._game = sailing, sailing.run, sailing.run.islands[-1]
        visit, world, (_, loader, saves) = self._run.voyage.visits[-1], self._game.world, sailing.workshop
        self.name, self.hint, self.best = visit.name, visit.hint, visit.best
        self.number, self.of = self._run.voyage.stop, len(self._run.voyage.chart)
        self.is_storm = self._run.voyage.is_in_the_storm
        self.warning = ""  # of the last command, if it was stopped; a name such as {hands} stands for its key
        self._asked, self._since_asked = _Asked("", ""), 0.0
        self._has_news = False
        self._prospect = StormForecast(tr("Working out the forecast…"), "quiet")  # as it last stood
        start = Start(world.scenario, world.seed, _MODE, game=self._game)
        self.session = Session.open(start, Clock(), loader, saves, budget).result()
        self.session.referee = self

    @property
    def rewinds(self) -> float:
        voyage = self._run.voyage
        return math.inf if voyage.terms.is_relaxed else voyage.stores.rewinds

    @property
    def can_rewind(self) -> bool:
        return self.rewinds > 0 and self._game.position > 0

    @property
    def wants_each_press(self) -> bool:
        """A key that is held down must not walk on into a pounce, through a warning, or into the boat."""
        snapshot = self.session.snapshot
        has_returned = snapshot.now.turn and snapshot.player and snapshot.player.is_at_boat
        return bool(self.warning or snapshot.scenario.flood or snapshot.intents.pounces or has_returned)

    @property
    def can_wait_on(self) -> bool:
        """A key that is held down waits for as long as that costs nobody anything, and stops in time for him to act."""
        world = self._game.world
        if not world.scenario.flood or outcome_of(world):
            return False
        ahead = preview(world, commands.WAITING)
        doomed = [fate for fate, turns in zip(ahead.fates, ahead.lost_in, strict=True) if 0 < turns <= _TURNS_TO_ACT]
        return not (ahead.hearts_lost or ahead.outcome or any(world.scenario.of(one.kind).is_animal for one in doomed))

    def place_text(self) -> str:
        """With how near the star for those saved is, until that can change no more."""
        voyage, world = self._run.voyage, self._game.world
        place = tr("Island {n} of {all}", n=self.number, all=self.of)
        if self.is_storm or not voyage.tier.star_saved:
            return place
        saved = voyage.animals_saved + animals_among(rescue_of(world).saved, world.scenario)
        return f"{place} · {tr('Saved')} {saved}/{voyage.tier.star_saved}"

    def next_boon(self) -> Remark | None:
        """How far off it is. None on the last island."""
        voyage, world = self._run.voyage, self._game.world
        if self.number >= self.of:
            return None
        more = voyage.price_of_a_boon - voyage.credit - animals_among(rescue_of(world).saved, world.scenario)
        if more <= 0:
            return Remark(tr("A boon is earned"), "good")
        return Remark(trn("{n} more for a boon", "{n} more for a boon", more), "quiet")

    def prospect(self) -> StormForecast | None:
        """In the storm: whether Home would live, if no more were saved. That takes the compiler."""
        voyage, view = self._run.voyage, self.sailing.home
        if not (self.is_storm and view and voyage.tier.thriving and self.sailing.workshop.loader.engine.is_compiled):
            return None
        rescue = rescue_of(self._game.world)
        view.try_losing(storm.losses(voyage, rescue.saved, animals_in(rescue.unsaved, self._game.world.scenario)))
        if not (ahead := view.forecast):
            return self._prospect._replace(tone="quiet")
        names = Names(self.sailing.workshop.installed.library, view.world.scenario)
        forecaster = Forecaster(ahead, voyage, view.world, view.web, names)
        self._prospect = StormForecast(*forecaster.in_the_storm(), tuple(forecaster.thriving))
        return self._prospect

    def meanings(self) -> dict[str, Remark]:
        """For each species of a sinking island, a few words on what those saved so far would mean at Home."""
        voyage, rescue, view = self._run.voyage, rescue_of(self._game.world), self.sailing.home
        met = map(self._game.world.scenario.named, [*rescue.saved, *rescue.unsaved])
        welcome = [one for one in met if not one.unwelcome]
        if self.is_storm:
            return {one.id: stake(one.id, voyage, rescue) for one in welcome if one.is_animal}
        if not view:
            return {}
        wanted = view.welcome.difference(voyage.counts).union(rescue.saved)  # Any other plant is not worth a row.
        names = [one.id for one in welcome if one.is_animal or one.id in wanted]
        aboard = Counter(voyage.stores.aboard) + Counter(rescue.saved)
        return {name: meaning(name, aboard, voyage, view.world, view.web, rescue.ashore) for name in names}

    def take_news(self) -> str | None:
        """The warning, or "" for none, if a command has been ruled on since this was last asked."""
        has_news, self._has_news = self._has_news, False
        return self.warning if has_news else None

    def lesson(self, is_trapped: bool, tips_shown: dict[str, float]) -> str:
        """What has come over him, the tip that matters now, or else the task's hint."""
        snapshot, sailing = self.session.snapshot, self.sailing
        voyage = self._run.voyage
        if snapshot.player and snapshot.player.cell in snapshot.intents.sleepers:
            return tr("You are stunned, and whatever you do next is a wait.")
        if snapshot.scenario.flood and snapshot.player and snapshot.player.ability == "active":
            return tr(snapshot.scenario.power.description)
        if snapshot.scenario.flood:
            moments = moments_in_a_flood(voyage, snapshot, rescue_of(self._game.world))
        else:
            moments = moments_with_a_tide(voyage, snapshot, is_trapped)
        tip = sailing.teacher.tip(sailing.catalogue.tips, moments, self.number, snapshot.now.turn, tips_shown)
        return tip or ("" if snapshot.outcome else tr(self.hint))

    def pass_time(self, seconds: float) -> None:
        self._since_asked += seconds

    def rule_on(self, word: str) -> str | None:
        """The move to make, or None if he is warned. He insists by asking again, once he has had time to read."""
        world = self._game.world
        if outcome_of(world):
            return None
        command = self._as_meant(commands.parse(word, world.scenario))
        asked = _Asked(world.hash(), word)
        insists = asked == self._asked and self._since_asked > _READING_SECONDS
        self.warning = "" if insists else self._warning_for(command, is_a_step=command.word != word)
        self._asked, self._since_asked = asked if self.warning else _Asked("", ""), 0
        self._has_news = True
        return None if self.warning else command.word

    def _as_meant(self, command: Command) -> Command:
        """A step towards a boat that lies at anchor is a wish to sail."""
        world, scenario = self._game.world, self._game.world.scenario
        is_a_step = command.verb == STEP and command.subject != 0
        if is_a_step and scenario.boat and world.now.player + command.subject == world.grid.cell(*scenario.boat):
            return commands.parse("sail", scenario)
        return command

    def _warning_for(self, command: Command, is_a_step: bool) -> str:
        world, player = self._game.world, player_of(self._game.world)
        if not (command.takes_turn and player):
            return ""
        if is_blocked(world, command):
            return self._why_blocked(player.cell + command.subject) if world.scenario.flood else ""
        would, standing = consequence_of(world, command), standing_of(world)
        if world.scenario.flood:
            return self._warning_in_a_flood(would)
        if would.is_fatal:
            return tr("That move would be fatal. Press it again if you mean it.")
        if would.sails and would.loses and (self._run.voyage.must_do_the_task or not standing.has_failed):
            return tr("{cost} Press it again if you mean to sail.", cost=cost_of_leaving(self._run.voyage))
        if would.sails:
            return tr("Step towards the boat again to sail.") if is_a_step else ""
        if would.loses and player.is_at_boat:
            return tr("This is the last turn on which you can sail. Press it again if you mean to stay.")
        goals = [clause.goal for clause in (*standing.present, *standing.bonuses) if clause.goal.kind != "clear"]
        if any(would.victims.intersection(goal.species) for goal in goals):
            return tr("That step attacks it, and {hands} lifts it. Press it again if you mean to attack.")
        return ""

    def _why_blocked(self, cell: int) -> str:
        """The sea needs no words, but a burrow or a bucket does."""
        world = self._game.world
        if world.kind[cell] in (EMPTY, WALL) or not (thing := world.scenario.of(world.kind[cell])).solid:
            return ""
        if thing.portable:
            return tr("Your hands are full. {throw} throws what you carry.")
        return tr("{name}: nobody can walk through that.", name=tr(thing.name))

    def _warning_in_a_flood(self, would: Consequence) -> str:
        """One heart is his to spend, but both that and leaving end the island."""
        rescue, scenario = rescue_of(self._game.world), self._game.world.scenario
        if would.is_fatal:
            return tr("That move would cost your last heart. Press it again if you mean it.")
        if would.sails and rescue.turns_left > 1 and animals_among(rescue.at_stake, scenario):
            return tr("Stepping aboard ends the island. Press it again if you mean to leave.")
        counts, settlers = self._run.voyage.counts, self._run.voyage.settlers
        for name in would.trampled.intersection(settlers).difference(counts, rescue.saved):
            if rescue.ashore.get(name) == 1 and not self.is_storm:
                return tr("With full hands, that would trample the last cutting. Press it again if you mean it.")
        return ""

    def note_move(self) -> None:
        """A step must not stutter, nor an ending be shown unwritten."""
        written = self.sailing.keep()
        if outcome_of(self._game.world):
            written.result()

    def rewind(self) -> None:
        """Raises InputError if he cannot."""
        self._run.rewind()
        self.warning, self._has_news = "", True
        self.sailing.keep().result()
        self.session.refresh()
