"""`apply`: the only code that changes the world, with its two parts, `cells.py` and `carrying.py`."""

from game.sim.state import carrying, cells, genes, line_up
from game.sim.state import events as ev
from game.sim.state.arrays import BROKEN, EMPTY, MET, NOWHERE, Array, Event, State, no_such_case


def apply(world: State, event: Event) -> None:
    """The common events. The rest are apart, so that the compiled rules of a simple world stay small."""
    what, at, to = event.what, event.at, event.to
    if what == ev.MOVED:
        cells.move(world, at, to)
    elif what == ev.BORN:
        _be_born(world, event)
    elif what == ev.DIED:
        _die(world, event)
    elif what == ev.FED:
        world.body[at].fed = world.now.turn
        world.body[at].strength = event.strength
        world.now.meals += at == world.now.player
    elif what == ev.MATED:
        world.body[at].bred = world.body[to].bred = world.now.turn
    elif what != ev.REPELLED:
        apply_rare(world, event)


def apply_rare(world: State, event: Event) -> None:
    what, at = event.what, event.at
    if what == ev.TURN:
        _begin_turn(world)
    elif what == ev.PAINTED:
        world.ground[at] = event.who
        world.now.edits += event.why == ev.PLACED
    elif what == ev.WANED:
        world.body[at].strength = event.strength
    elif what == ev.DRAINED:
        world.body[event.to].strength = event.against
    elif what == ev.MARKED:
        _mark(world, at, event.to if event.why == ev.AIMED else NOWHERE, event.strength)
    elif what in (ev.CROUCHED, ev.RESTED):
        _change_mood(world, event)
    elif what in (ev.INHERITED, ev.SIRED):
        _inherit(world, event)
    elif what == ev.CHANGED:
        world.now.edits += 1  # `World.fold` swaps the scenario, which compiled code cannot.
    elif what == ev.ABILITY:
        world.now.ability_began = world.now.turn + 1
        if len(world.goal_progress):
            world.goal_progress[0].charges_used += 1
    elif what == ev.SAILED:
        world.goal_progress[0].has_sailed = 1
    elif what == ev.JUDGED:
        _judge(world, event.why)
    elif what in (ev.LIFTED, ev.DROPPED, ev.UNLOADED, ev.DELIVERED, ev.STOWED, ev.DISCARDED):
        if len(world.hands):
            carrying.change_hands(world, event)
    elif what in (ev.TOOK, ev.RELEASED):
        if len(world.loads):
            carrying.change_load(world, event)
    elif what == ev.HURT:
        if len(world.vitals):
            world.vitals[0].hearts_lost += 1
    elif what != ev.REACTED:
        no_such_case(what)


def fold(world: State, events: Array[Event]) -> None:
    for index in range(len(events)):
        apply(world, events[index])


def _begin_turn(world: State) -> None:
    world.now.turn += 1
    if len(world.season_ends):
        enter_season(world, world.now.turn)
    if world.by_initiative:
        line_up.by_initiative(world)
    else:
        line_up.by_reading(world)


def enter_season(world: State, turn: int) -> None:
    """A season follows from the turn, so it is no part of the state."""
    day, season = (turn - 1) % world.season_ends[len(world.season_ends) - 1], 0
    while day >= world.season_ends[season]:
        season += 1
    if season != world.work.season:
        world.work.season = season
        for index in range(len(world.tables)):
            world.tables[index] = world.season_tables[season * len(world.tables) + index]


def _change_mood(world: State, event: Event) -> None:
    if len(world.mood) and event.what == ev.CROUCHED:
        world.mood[event.at].aim = event.to - event.at
    elif len(world.mood):
        mood = world.mood[event.to]
        mood.rests_until, mood.aim = max(mood.rests_until, world.now.turn + (event.strength << 16 | event.against)), 0
        _mark(world, event.to, NOWHERE, 0)


def _mark(world: State, diver: int, cell: int, turns: int) -> None:
    if len(world.dives):
        world.dives[diver].cell, world.dives[diver].on = cell, world.now.turn + turns if cell else 0


def _inherit(world: State, event: Event) -> None:
    """The child also keeps the values of its parent, who is `at`."""
    for slot in range(len(world.varied)):
        child, parents = genes.gene_at(world, event.to, slot), world.genes[genes.gene_at(world, event.at, slot)]
        if event.what == ev.SIRED:
            world.genes[child + genes.SECOND_PARENT] = parents
        elif world.varied[slot] == event.why:
            world.genes[child] = (event.strength & 0x7FFF) << 16 | event.against
            world.genes[child + genes.FIRST_PARENT] = parents
    _take_own_strength(world, event.to)


def _take_own_strength(world: State, cell: int) -> None:
    world.body[cell].strength = genes.own(world, cell, genes.STRENGTH, world.body[cell].strength)


def give_genes(world: State, event: Event) -> None:
    """One that grows into another species keeps its own."""
    if event.why == ev.GREW and world.has_genes[event.who]:
        _take_own_strength(world, event.to)
    else:
        genes.found(world, world.genes, event.to, event.whom)


def _be_born(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    cells.enter(world, cell, kind, event.against)
    if len(world.varied) and world.has_genes[kind]:
        give_genes(world, event)
    world.tally[kind].alive += 1
    world.tally[kind].born += why != ev.STARTED
    if why == ev.PLACED:
        world.tally[kind].placed += 1
        now.edits += 1
    if world.traits[kind].played:
        now.player = cell
        now.killer = EMPTY
        if len(world.vitals):
            world.vitals[0].hearts_lost = 0


def _die(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    cells.leave(world, cell)
    world.tally[kind].alive -= 1
    world.tally[kind].died += 1
    if why == ev.CLEARED:
        now.edits += 1
    if world.has_aftermath:
        count_the_loss(world, event)
    if now.player == event.at:
        now.fights += why in (ev.KILLED, ev.OUTMATCHED)
    if now.player == cell:
        now.player = NOWHERE
        now.died_on, now.died_of, now.last_strength = now.turn, why, event.against
        now.killer, now.killer_strength = event.who, event.strength


def count_the_loss(world: State, event: Event) -> None:
    """What the brush removes takes its load with it. One that has turned into another is not lost."""
    if event.why == ev.CLEARED and len(world.loads) and world.loads[event.to].kind != EMPTY:
        carrying.lose_load(world, event.to)
    has_grown = event.why == ev.ENDED and world.traits[event.whom].becomes != 0
    if len(world.rescue) and event.why != ev.TURNED and not has_grown:
        world.rescue[event.whom].lost += 1


def _judge(world: State, why: int) -> None:
    reached = world.goal_progress[0]
    if why == ev.ADVANCED:
        reached.stage += 1
    elif why == ev.FAILED:
        reached.has_failed = 1
    else:
        reached.bonus = MET if why == ev.BONUS_WON else BROKEN
