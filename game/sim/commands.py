"""Carrying out the player's commands."""

from collections.abc import Iterable

from game.errors import InputError, blaming
from game.language import tr
from game.sim import interventions
from game.sim.engine import PLAIN
from game.sim.rules.ability import can_switch_on
from game.sim.rules.choices import is_worthwhile
from game.sim.rules.goals import verdict
from game.sim.rules.hands import carried
from game.sim.spec.amendment import amended, in_force
from game.sim.spec.orders import ABILITY, WAIT, Command, parse, repertoire
from game.sim.spec.scenario import Scenario
from game.sim.spec.verbs import ADD, CLEAR, CLEAR_ALL, CULL, EQUIP, IN_A_CHALLENGE, PAINT, PUT, SET, STEP, SWITCH_ON
from game.sim.state import events
from game.sim.state.arrays import EMPTY, MET, UNDECIDED
from game.sim.world import Events, World, new_events

__all__ = ["ABILITY", "WAIT", "Command", "parse"]

WAITING = Command(WAIT, STEP)


def legal(world: World) -> list[Command]:
    """Waiting, and each other command that would do something now. The brush is left out."""
    state = world.state(PLAIN)
    return [one for one in repertoire(world.scenario) if is_worthwhile(state, one.verb, one.subject, one.cell)]


def perform(world: World, command: Command) -> Events:
    """Carries a command out and returns its events, which are none if it changed nothing."""
    if command.takes_turn:
        return world.play(command.verb, command.subject)
    with blaming(command.word):
        happened = decide(world, command)
    world.fold(happened)
    return happened


def play_through(world: World, words: str) -> bool:
    """Carries those commands out, as far as the game's end, and says whether it is won."""
    for word in words.split():
        if verdict(world.state(PLAIN)) == UNDECIDED:
            perform(world, parse(word, world.scenario))
    return verdict(world.state(PLAIN)) == MET


def spelt(moves: Iterable[Command]) -> str:
    """As `--moves` and a `solution` have them."""
    return " ".join(move.word for move in moves)


def decide(world: World, command: Command) -> Events:
    """The events of a command that takes no turn."""
    now, cell = world.now, command.cell
    if command.verb == SWITCH_ON:
        ready = can_switch_on(world.state(PLAIN))
        return new_events(int(ready), what=events.ABILITY, at=now.player, to=now.player, who=world.kind[now.player])
    if command.verb == EQUIP:
        return _equip(world, command.subject)
    check_allowed(world.scenario, command)
    if command.verb == SET:
        return _change(world, command)
    if command.verb == CLEAR_ALL:
        return interventions.clear_all(world, command.subject)
    if command.verb == ADD:
        return interventions.add(world, command)
    if command.verb == CULL:
        return interventions.cull(world, command)
    if command.verb == PAINT:
        changes = int(world.ground[cell] != command.subject)
        return new_events(changes, what=events.PAINTED, why=events.PLACED, at=cell, to=cell, who=command.subject)
    if command.verb in (PUT, CLEAR):
        return _replace_occupant(world, command)
    raise NotImplementedError(command.word)


def _equip(world: World, kind: int) -> Events:
    state, player = world.state(PLAIN), world.now.player
    if not is_worthwhile(state, EQUIP, kind, 0):
        return new_events(0)
    who = {"who": world.kind[player], "whom": kind, "strength": carried(state), "against": state.traits[kind].strength}
    return new_events(1, what=events.UNLOADED, why=events.FROM_HOLD, at=player, to=player, **who)


def _replace_occupant(world: World, command: Command) -> Events:
    cell = command.cell
    occupant = int(world.kind[cell])
    count = int(occupant != EMPTY) + (command.verb == PUT)
    happened = new_events(count, what=events.DIED, why=events.CLEARED, at=cell, to=cell, who=occupant, whom=occupant)
    if command.verb == PUT:
        kind = command.subject
        _check_put(world, kind, cell)
        strength = world.scenario.during(world.scenario.season_on(world.turn + 1)).of(kind).strength
        happened[-1] = (cell, cell, events.BORN, events.PLACED, kind, kind, 0, strength)
    return happened


def check_allowed(scenario: Scenario, command: Command) -> None:
    if scenario.goal and command.verb not in IN_A_CHALLENGE:
        raise InputError(f"a challenge's {'rules' if command.verb == SET else 'board'} cannot be edited")


def _change(world: World, command: Command) -> Events:
    scenario, cell, kind = world.scenario, world.grid.cell(0, 0), command.subject
    if amended(world.origin, in_force(scenario.changes, command.word)).variants == scenario.variants:
        return new_events(0)
    if command.word not in world.amendments:
        world.amendments.append(command.word)
    high, low = divmod(world.amendments.index(command.word), 1 << 16)
    return new_events(1, what=events.CHANGED, at=cell, to=cell, who=kind, whom=kind, strength=high, against=low)


def _check_put(world: World, kind: int, cell: int) -> None:
    scenario, species = world.scenario, world.scenario.of(kind)
    if species.played and world.now.player:
        raise InputError(tr("there is a {species} already, and may be one at most", species=tr(species.label)))
    if not species.lives_on(ground := scenario.grounds[world.ground[cell]]):
        raise InputError(
            tr("{species} cannot live on {ground:lower}", species=tr(species.label), ground=tr(ground.name))
        )
    if scenario.goal and world.tally["placed"][kind] >= scenario.stock.get(species.id, 0):
        raise InputError(tr("you have no {species} left to put", species=tr(species.label)))
    if scenario.goal and world.kind[cell] != EMPTY:
        raise InputError(tr("that cell is taken"))
