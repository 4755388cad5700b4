"""The events, and `apply`: the only code that writes the world."""

from game.sim.species import MAX_INITIATIVE
from game.sim.state import EMPTY, LONG_AGO, NOWHERE, WALL, Array, Event, State, prefetch

# What happened. Saves hold these numbers and the causes below, so add to the ends only.
TURN, MOVED, BORN, DIED, FED, MATED, REPELLED, ABILITY, PAINTED = range(9)

# Why one MOVED.
WALKED, ESCAPED, THROWN, DODGED = range(4)
# Why one was BORN, or a cell PAINTED.
STARTED, PLACED, OF_PAIR, OF_ONE, SPREAD, SPROUTED = range(6)
# Why one DIED. KILLED is by an attacker, OUTMATCHED by a defender.
KILLED, OUTMATCHED, EATEN, TRAMPLED, POISONED, BURNED, PURGED, STARVED, AGED, CLEARED = range(10)
# Why an attacker was REPELLED.
BY_SHELL, BY_SHIELD, BY_IMMORTALITY = range(3)

CAUSES = {MOVED: 4, BORN: 6, PAINTED: 2, DIED: 10, REPELLED: 3}
_LOOK_AHEAD = 32


def apply(world: State, event: Event) -> None:
    what, at, to = event.what, event.at, event.to
    if what == MOVED:
        _move(world, at, to)
    elif what == BORN:
        _add(world, event)
    elif what == DIED:
        _remove(world, event)
    elif what == FED:
        world.body[at].fed = world.now.turn
        world.body[at].strength = event.strength
        world.now.meals += at == world.now.player
    elif what == MATED:
        world.body[at].bred = world.body[to].bred = world.now.turn
    elif what == ABILITY:
        world.now.ability_began = world.now.turn + 1
    elif what == PAINTED:
        world.ground[at] = event.who
        world.now.edits += event.why == PLACED
    elif what == TURN:
        world.now.turn += 1
        if world.by_initiative:
            _line_up_by_initiative(world)
        else:
            _line_up_by_reading(world)


def fold(world: State, events: Array[Event]) -> None:
    for index in range(len(events)):
        apply(world, events[index])


def _move(world: State, at: int, to: int) -> None:
    old, new, place = world.body[at], world.body[to], world.place[at]
    new.born, new.fed, new.bred, new.strength = old.born, old.fed, old.bred, old.strength
    world.place[to], world.line[place] = place, to
    world.kind[to], world.kind[at] = world.kind[at], EMPTY
    if world.now.player == at:
        world.now.player = to


def _add(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    body = world.body[cell]
    body.strength = event.against
    body.born = body.fed = now.turn
    body.bred = LONG_AGO
    world.place[cell] = now.lined_up
    world.line[now.lined_up] = cell
    now.lined_up += 1
    world.kind[cell] = kind
    world.tally[kind].alive += 1
    world.tally[kind].born += why != STARTED
    if why == PLACED:
        world.tally[kind].placed += 1
        now.edits += 1
    if world.traits[kind].played:
        now.player = cell
        now.killer = EMPTY


def _remove(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    world.kind[cell] = EMPTY
    world.line[world.place[cell]] = NOWHERE
    world.tally[kind].alive -= 1
    world.tally[kind].died += 1
    if why == CLEARED:
        now.edits += 1
    if now.player == event.at:
        now.fights += why in (KILLED, OUTMATCHED)
    if now.player == cell:
        now.player = NOWHERE
        now.died_on, now.died_of, now.last_strength = now.turn, why, event.against
        now.killer, now.killer_strength = event.who, event.strength


def _line_up_by_reading(world: State) -> None:
    place = 0
    for cell in range(len(world.kind)):
        # Written whether or not anyone is there: a branch on that would be mispredicted half the time.
        world.line[place] = cell
        world.place[cell] = place
        place += (world.kind[cell] != EMPTY) & (world.kind[cell] != WALL)
    world.now.lined_up = place


def _line_up_by_initiative(world: State) -> None:
    """A stable counting sort. Children join the end of the line, so it keeps the order of birth."""
    starts, first, living = world.spare, MAX_INITIATIVE + 1, 0
    for initiative in range(first):
        starts[initiative] = 0
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE:
            starts[world.traits[world.kind[cell]].initiative] += 1
            world.spare[first + living] = cell
            living += 1
    place = living
    for initiative in range(first):
        place -= starts[initiative]
        starts[initiative] = place
    for index in range(living):
        prefetch(world.place, world.spare[first + index + _LOOK_AHEAD])
        cell = world.spare[first + index]
        initiative = world.traits[world.kind[cell]].initiative
        place = starts[initiative]
        starts[initiative] += 1
        world.line[place] = cell
        world.place[cell] = place
    world.now.lined_up = living
