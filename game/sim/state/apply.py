"""`apply`: the only code that changes the world."""

from game.sim.state import events as ev
from game.sim.state import genes, line_up
from game.sim.state.arrays import BROKEN, EMPTY, LONG_AGO, MET, NOWHERE, Array, Event, State, no_such_case


def apply(world: State, event: Event) -> None:
    """The common events. The rest are apart, so that the compiled rules of a simple world stay small."""
    what, at, to = event.what, event.at, event.to
    if what == ev.MOVED:
        _move(world, at, to)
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
            _change_hands(world, event)
    else:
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


def _move(world: State, at: int, to: int) -> None:
    old, new, place = world.body[at], world.body[to], world.place[at]
    new.born, new.fed, new.bred, new.strength = old.born, old.fed, old.bred, old.strength
    world.place[to], world.line[place] = place, to
    world.kind[to], world.kind[at] = world.kind[at], EMPTY
    for index in range(len(world.owned)):  # Swapped, so that what the dead have left in the cell is not lost.
        word, memory = world.owned[index], world.memory
        here, there = word.start + at * word.stride, word.start + to * word.stride
        memory[here], memory[there] = memory[there], memory[here]
    if len(world.varied) and world.has_genes[world.kind[to]]:
        genes.copy_row(world, world.genes, at, world.genes, to)
    if world.now.player == at:
        world.now.player = to


def _enter(world: State, cell: int, kind: int, strength: int) -> None:
    """As a newborn, at the end of the line."""
    now, body = world.now, world.body[cell]
    body.strength = strength
    body.born = body.fed = now.turn
    body.bred = LONG_AGO
    world.place[cell] = now.lined_up
    world.line[now.lined_up] = cell
    now.lined_up += 1
    world.kind[cell] = kind
    for index in range(len(world.owned)):
        word = world.owned[index]
        if word.is_cleared:
            world.memory[word.start + cell * word.stride] = 0


def _leave(world: State, cell: int) -> None:
    world.kind[cell] = EMPTY
    world.line[world.place[cell]] = NOWHERE


def _be_born(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    _enter(world, cell, kind, event.against)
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


def _die(world: State, event: Event) -> None:
    now, cell, kind, why = world.now, event.to, event.whom, event.why
    _leave(world, cell)
    world.tally[kind].alive -= 1
    world.tally[kind].died += 1
    if why == ev.CLEARED:
        now.edits += 1
    if now.player == event.at:
        now.fights += why in (ev.KILLED, ev.OUTMATCHED)
    if now.player == cell:
        now.player = NOWHERE
        now.died_on, now.died_of, now.last_strength = now.turn, why, event.against
        now.killer, now.killer_strength = event.who, event.strength


def _judge(world: State, why: int) -> None:
    reached = world.goal_progress[0]
    if why == ev.ADVANCED:
        reached.stage += 1
    elif why == ev.FAILED:
        reached.has_failed = 1
    else:
        reached.bonus = MET if why == ev.BONUS_WON else BROKEN


def _change_hands(world: State, event: Event) -> None:
    """`strength` says which hand. One that is carried is alive; one that is aboard is neither alive nor dead."""
    what, kind, hand = event.what, event.whom, event.strength
    if what == ev.LIFTED:
        _take_up(world, event.to, hand)
    elif what == ev.DROPPED:
        _set_down(world, event.to, hand)
    elif what == ev.UNLOADED:
        load = world.hands[hand]
        load.kind, load.strength, load.unbred = kind, event.against, -1
        genes.found(world, world.hand_genes, hand, kind)
        world.tally[kind].alive += 1
        world.cargo[kind].stowed -= event.why == ev.FROM_HOLD
        world.cargo[kind].spent += event.why == ev.FROM_SETTLERS
    else:
        if event.why == ev.ON_FOOT:
            _leave(world, event.to)
        else:
            _let_go(world, hand)
        world.tally[kind].alive -= 1
        world.cargo[kind].delivered += what == ev.DELIVERED
        world.cargo[kind].stowed += what == ev.STOWED
        world.tally[kind].died += what == ev.DISCARDED


def _take_up(world: State, cell: int, hand: int) -> None:
    load, body, turn = world.hands[hand], world.body[cell], world.now.turn
    load.kind, load.strength, load.age, load.unfed = world.kind[cell], body.strength, turn - body.born, turn - body.fed
    load.unbred = -1 if body.bred == LONG_AGO else turn - body.bred
    load.rest = max(0, world.mood[cell].rests_until - turn) if len(world.mood) else 0
    genes.copy_row(world, world.genes, cell, world.hand_genes, hand)
    _leave(world, cell)


def _set_down(world: State, cell: int, hand: int) -> None:
    load, body, turn = world.hands[hand], world.body[cell], world.now.turn
    _enter(world, cell, load.kind, load.strength)
    body.born, body.fed = turn - load.age, turn - load.unfed
    body.bred = LONG_AGO if load.unbred < 0 else turn - load.unbred
    if load.rest:
        world.mood[cell].rests_until = turn + load.rest
    genes.copy_row(world, world.hand_genes, hand, world.genes, cell)
    _let_go(world, hand)


def _let_go(world: State, hand: int) -> None:
    """Those above it move down, so that the full hands always come first."""
    for index in range(hand, len(world.hands) - 1):
        low, high = world.hands[index], world.hands[index + 1]
        low.kind, low.strength, low.rest = high.kind, high.strength, high.rest
        low.age, low.unfed, low.unbred = high.age, high.unfed, high.unbred
        genes.copy_row(world, world.hand_genes, index + 1, world.hand_genes, index)
    top = world.hands[len(world.hands) - 1]
    top.kind = top.strength = top.rest = top.age = top.unfed = top.unbred = 0
