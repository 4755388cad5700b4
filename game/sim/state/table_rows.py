"""The rows of the look-up tables: a scenario in numbers. `tables.py` and `genome.py` fill them in."""

import ctypes

from game.sim.state.layout import i32, i64, record, u8, u16

NO, YES, EITHER = range(3)


@record
class Traits(ctypes.Structure):
    """A species, in numbers. Chances are out of 2**32."""

    move_chance: i64
    escape_chance: i64
    spread_chance: i64
    flee_chance: i64
    sprout_chance: i64
    breed_step: i64
    individual: i64  # a bit for each heritable trait in which its members now differ
    habitat: i32  # a bit for each ground, or 0 for anywhere
    slides: i32  # likewise, or 0 for nowhere
    first_reaction: i32
    end_of_reactions: i32
    starve_after: i32
    breed_every: i32
    hungry_after: i32
    matures_at: i32
    litter_pause: i32
    lifespan: i32
    lasts: i32
    rests: i32
    wanes: i32
    winded: u16
    stuns: u16
    in_hold: u16
    settlers: u16
    stock: i32
    strength: u16
    shell: u16
    boost: u16
    crowd_limit: u16
    wander: u8  # the relation that it wants of a cell
    cautious: u8
    animal: u8
    played: u8
    moves: u8
    hunts: u8
    has_diet: u8
    has_instincts: u8
    poisonous: u8
    burns: u8
    herds: u8
    initiative: u8
    reach: u8
    sight: u8
    spread_tries: u8
    trail: u8  # which trail it tracks, counted from 1
    becomes: u8
    leaves: u8
    young: u8
    paints: u8  # a ground, counted from 1
    consumes: u8  # It has `spreads_onto`.
    solid: u8
    portable: u8
    pounce: u8
    stalked_within: u8  # the longest pounce that may be aimed at it
    follows: u8
    boards: u8
    carries: u8
    throws: u8
    burdened: u8
    lifts_sleepers: u8
    scoops: u8
    vaults: u8
    hearts: u8
    heavy: u8
    is_welcome: u8  # in the boat
    ferries: u8
    obliges: u8
    lobs: u8
    leaps: u8
    bolts: u8
    dives: u8
    is_dived_on: u8
    is_lured: u8
    hauls: u8
    triggers: u8  # a bit for each that any of its reactions has
    is_simple: u8  # `rules/simple.py` can play it.
    has_aftermath: u8  # It paints, wanes, boards, carries or reacts, which one test spares all others.


@record
class ReactionRow(ctypes.Structure):
    """A reaction, in numbers. Species and grounds are counted from 1."""

    chance: i64
    ground: i32  # a bit for each that fits
    every: i32
    stun: u16
    drain: u16
    rest: u16
    when: u8
    list: u8  # The first that fits in each list is done.
    carrying: u8  # NO, YES or EITHER
    helpless: u8
    shake: u8
    hurt: u8
    change: u8
    take: u8
    push: u8
    swallow: u8
    drop: u8
    spawn: u8
    paint: u8
    become: u8
    vanish: u8
    fight: u8


@record
class Gene(ctypes.Structure):
    """One heritable trait of one species, in the fixed point of `genes.py`."""

    usual: i32
    spread: i32
    low: i32
    high: i32
    slot: u8  # where it is in an organism's genes
    varies: u8
    holds: u8  # It varies in this species, or in one that it grows into.
    pays: u8  # It is the cost of one that varies.


@record
class Power(ctypes.Structure):
    """The player's ability, in numbers."""

    turns: i32
    locked: i32
    charges: i32  # or -1 for no limit
    strength: i32
    fades: i32
    jump: i32
    sure_jumps: i32
    lulls: i32
    repels: u8
    dodges: u8
    immune: u8
    purges: u8


@record
class ClauseRow(ctypes.Structure):
    """One clause of a goal, in numbers. `State.members` has a row for each, of the kinds that it is about."""

    kind: i32
    stage: i32
    count: i32
    cell: i32
    is_race: i32
    turns: i32  # by which a race must be won, or until which the rest must hold


@record
class Cue(ctypes.Structure):
    """One of a scenario's own edits."""

    at: i32
    every: i32
    verb: i32
    cell: i32
    subject: i32


@record
class Offset(ctypes.Structure):
    """The way from any cell to one near it: in memory, in rows and steps, and in eighths of a cell as drawn."""

    cells: i32
    rows: i32
    steps: i32
    x: i32
    y: i32


@record
class OwnedWord(ctypes.Structure):
    """One word of what an organism owns beside its body. For a cell it is `State.memory[start + cell * stride]`."""

    start: i32
    stride: i32
    is_deadline: u8  # It is a turn, and all that have passed mean the same.
    is_cleared: u8  # for a newcomer to the cell
