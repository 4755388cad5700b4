"""What must hold of any world with any traits."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect, structs

from game.history.packing import pack_events, pack_keyframe, restore_keyframe, unpack_events
from game.sim import commands
from game.sim.asking.odds import Odds
from game.sim.asking.player import outcome_of
from game.sim.asking.portrait import portray
from game.sim.asking.preview import previews
from game.sim.spec.goal import KINDS
from game.sim.spec.grid import Area, Grid
from game.sim.spec.reaction import NEWBORNS, Reaction
from game.sim.spec.species import FIXED, GROUND_LISTS, HERITABLE, SPECIES_LISTS, SUCCESSORS, Species
from game.sim.start import opening
from game.sim.state.arrays import EMPTY, WALL
from game.sim.tables import most_events_in_a_turn
from game.sim.world import World
from game.text.chronicle import tell
from game.text.species import facts
from tests.worlds import begin, drawn, library

IDS = [*(species.id for species in library().species), "fire", "log", "carcass", "lamb"]
WILD = st.sampled_from([name for name in IDS if name != "human"])
names, chances, turns = st.lists(st.sampled_from(IDS), max_size=3), st.sampled_from([0, 0.3, 1]), st.integers(0, 4)
GROUNDS = st.sampled_from(["meadow", "water", "ash"])
NAMING = {
    **dict.fromkeys(SPECIES_LISTS, names),
    **dict.fromkeys(SUCCESSORS, WILD),
    **dict.fromkeys(GROUND_LISTS, st.lists(GROUNDS, max_size=1)),
    **dict.fromkeys(NEWBORNS, WILD),
    **dict.fromkeys(["paints", "paint"], GROUNDS),
    "whom": names,
    "ground": st.lists(GROUNDS, max_size=2),
    "season": st.just(["Season"]),
    "every": st.integers(1, 3),
    **dict.fromkeys(["carrying", "helpless"], st.booleans()),
}
NOT_PLAYED_WITH = (
    "id",
    "name",
    "ancestors",
    "short_name",
    "plural",
    "description",
    "colour",
    "varies",
    "costs",
    "on",
    *FIXED,
)


def values_of(trait):
    """By its type, so that a new trait is tried with no word here, or else fails here."""
    kind = inspect.type_info(trait.type)
    if trait.name in NAMING:
        return NAMING[trait.name]
    if isinstance(kind, inspect.LiteralType):
        return st.sampled_from(kind.values)
    if isinstance(kind, inspect.IntType):
        return st.integers(0, kind.le if kind.le <= 16 else 8 if kind.le < 10_000 else 4)
    return {inspect.BoolType: st.booleans(), inspect.FloatType: chances}[type(kind)]


TRAITS = {trait.name: values_of(trait) for trait in structs.fields(Species) if trait.name not in NOT_PLAYED_WITH}


def paired_well(reaction):
    unfit = {problem.partition(":")[0] for problem in Reaction(**reaction).mismatches()}
    return {key: value for key, value in reaction.items() if key not in unfit}


WHEN, *OTHER_KEYS, _ = structs.fields(Reaction)
CONDITIONS, EFFECTS = OTHER_KEYS[:7], OTHER_KEYS[7:]


@st.composite
def reactions(draw):
    """With few conditions, so that most of them fit."""
    keys = [
        WHEN,
        *draw(st.lists(st.sampled_from(CONDITIONS), max_size=1)),
        *draw(st.lists(st.sampled_from(EFFECTS), max_size=5)),
    ]
    return paired_well({key.name: draw(values_of(key)) for key in keys})


HEREDITY = {  # which no season can change
    "varies": st.dictionaries(st.sampled_from(HERITABLE), st.sampled_from([0.2, 3]), max_size=4),
    "costs": st.just({"sight": {"reach": 1, "strength": -2}, "move_chance": {"starve_after": 3, "flee_chance": 1e6}}),
}
INTERVENTIONS = [
    *("clear:log", "set:species.wolf.pounce=2", "set:species.sheep.portable=true", "set:species.sheep.varies={}"),
    *("set:species.sheep.varies.strength=2", "set:species.grass.spread_chance=1", "set:species.grass.varies.boost=1"),
    'set:species.wolf.on=[{"when":"beside","take":true}]',
]
GLYPHS = "......WSFTACgdubhPO!=%s"
shapes = st.sampled_from(["square", "cross", "hex"])


def changes(most, traits=TRAITS):
    return st.dictionaries(st.sampled_from(IDS), st.fixed_dictionaries({}, optional=traits), max_size=most)


def goals(**parts):
    kinds = st.sampled_from(KINDS)
    return st.fixed_dictionaries(
        {"kind": kinds, "species": st.lists(WILD, min_size=1), "place": st.just([0, 0]), "turns": st.integers(1, 12)},
        optional=parts,
    )


cues = st.sampled_from(["put:wolf:0:0", "put:log:0:0", "clear:0:0", "paint:water:0:0"])
SETTINGS = {
    "seasons": st.lists(
        st.fixed_dictionaries({"name": st.just("Season"), "turns": st.integers(1, 3), "species": changes(2)}),
        max_size=3,
    ),
    "events": st.lists(st.fixed_dictionaries({"at": st.integers(1, 4), "every": turns, "do": cues}), max_size=2),
    "goal": goals(also=st.lists(goals(), max_size=1), then=goals(), bonus=goals()),
    "certain": st.booleans(),
    "charges": st.integers(0, 2),
    "boat": st.just([0, 0]),
    "hold": st.lists(WILD, max_size=5),
    "settlers": st.just({"log": 2}),
}


@st.composite
def games(draw, **fixed):
    width, height, dice = draw(st.integers(1, 9)), draw(st.integers(1, 7)), draw(st.randoms(use_true_random=False))

    def rows(glyphs):
        return "/".join("".join(dice.choice(glyphs) for _ in range(width)) for _ in range(height))

    settings = draw(st.fixed_dictionaries({}, optional=SETTINGS)) | draw(changes(8, TRAITS | HEREDITY)) | fixed
    reacting = draw(st.lists(reactions(), max_size=6))
    for name in IDS if reacting else ():
        own = {"on": dice.sample(reacting, dice.randint(0, len(reacting))), "portable": dice.random() < 0.7}
        settings[name] = own | settings.get(name, {})
    if draw(st.booleans()) and "boat" not in settings:
        settings |= {"flood": {"sea": "water", "map": rows("abcd...").replace("/", "\n")}, "orca": {"ferries": True}}
    elif "rescue" in str(settings.get("goal")):
        del settings["goal"]
    scenario = drawn(
        "@" + rows(GLYPHS)[1:],
        ground=rows(",,,~"),
        grid=draw(shapes),
        order=draw(st.sampled_from(["initiative", "reading"])),
        ability=draw(st.sampled_from(["potion", "shield", "immortality", "speed", "purge"])),
        cast=IDS,
        **settings,
    )
    ways = Grid(width, height, scenario.grid).directions
    words = [*ways, "wait", "ability", "stow", "unload:log", "sail"]
    words += [f"{verb}:{way}" for verb in ("lift", "drop", "throw") for way in ways if "up" not in way]
    words += [] if scenario.goal else ["clear:0:0", "paint:ice:0:0", *INTERVENTIONS]
    moves = draw(st.lists(st.sampled_from(words), min_size=6, max_size=14))
    return scenario, draw(st.integers(0, 2**63 - 1)), [commands.parse(word, scenario) for word in moves]


@given(games())
def test_everyone_has_one_cell_and_one_place_in_the_line(game):
    scenario, seed, moves = game
    world = begin(scenario, seed)
    started = world.counts
    for move in moves:
        assert len(commands.perform(world, move)) < most_events_in_a_turn(world.scenario) // 2
        assert not len(world.loads) or not world.loads["kind"][world.kind == EMPTY].any()
        occupied = np.flatnonzero((world.kind != EMPTY) & (world.kind != WALL))
        assert sorted(world.living) == list(occupied)
        assert (world.line[world.place[occupied]] == occupied).all()
        assert (world.kind != WALL).sum() == scenario.cells
        held = np.r_[world.kind[occupied], world.hands["kind"], world.loads["kind"]]
        assert (np.bincount(held, minlength=len(started) + 1)[1:] == world.counts).all()
        cargo = world.cargo[1:]
        shipped = cargo["delivered"] + cargo["stowed"] - cargo["spent"] if len(cargo) else 0
        assert (started + world.tally["born"][1:] - world.tally["died"][1:] - shipped == world.counts).all()


@given(games())
def test_folding_the_stored_events_gives_the_world_without_the_dice(game):
    scenario, seed, moves = game
    world, copy = begin(scenario, seed), World(scenario, seed)
    copy.fold(opening(scenario, seed))
    copy.amendments = world.amendments
    for move in moves:
        copy.fold(unpack_events(pack_events(commands.perform(world, move), world.engine), copy))
        assert copy.hash() == world.hash()
    assert copy.work.dice == 0


@given(games())
def test_a_keyframe_goes_on_exactly_as_the_world_does(game):
    scenario, seed, moves = game
    world, copy = begin(scenario, seed), World(scenario, seed)
    for move in moves:
        restore_keyframe(pack_keyframe(world), copy)
        assert commands.perform(copy, move).tobytes() == commands.perform(world, move).tobytes()
        assert copy.hash() == world.hash()


@given(games())
def test_both_engines_agree(compiled, game):
    scenario, seed, moves = game
    plain, fast = begin(scenario, seed), begin(scenario, seed, engine=compiled)
    for move in moves:
        assert pack_events(commands.perform(plain, move), plain.engine) == pack_events(
            commands.perform(fast, move), fast.engine
        )
        assert plain.hash() == fast.hash()


def test_a_turn_longer_than_the_log_goes_on_where_it_stopped(compiled):
    scenario = library().resolver.named("sea", {"width": 200, "height": 200})
    short, roomy = begin(scenario, engine=compiled), begin(scenario, engine=compiled)
    roomy.make_room(1_000_000)
    lengths = [(len(short.play()), len(roomy.play())) for _ in range(4)]
    assert max(lengths)[0] > 22_000
    assert short.hash() == roomy.hash()


@given(st.integers(1, 12), st.integers(1, 12), shapes, st.data())
def test_cells_and_coordinates_match(width, height, shape, data):
    grid = Grid(width, height, shape)
    x, y = grid.xy(grid.cells())
    assert (x == np.arange(width)).all() and (np.arange(height) == y.T).all()
    area = Area(data.draw(st.integers(0, width - 1)), data.draw(st.integers(0, height - 1)), width, height)
    assert (grid.rows(np.arange(grid.size), area) == grid.cells(area)).all()


def test_the_hash_sees_every_field():
    world = begin(drawn("W@"))
    seen = {world.hash()}
    for field in ("born", "fed", "bred", "strength"):
        world.body[field][world.living[0]] += 1
        seen.add(world.hash())
    world.ground[world.living[0]] += 1
    seen.add(world.hash())
    world.now.ability_began = 1
    seen.add(world.hash())
    world.line[:2] = world.line[1::-1].copy()
    assert len(seen | {world.hash()}) == 8


@given(games())
def test_a_flat_copy_goes_on_exactly_as_the_world_does(game):
    scenario, seed, moves = game
    world, twin = begin(scenario, seed), World(scenario, seed)
    for move in moves:
        twin.amend(world.scenario.changes)
        twin.load(world.save())
        assert commands.perform(twin, move).tobytes() == commands.perform(world, move).tobytes()
        assert twin.hash() == world.hash()


@given(games(certain=True))
def test_no_turn_of_a_certain_world_depends_on_the_seed(game):
    scenario, seed, moves = game
    world, twin = begin(scenario, seed), begin(scenario, seed // 2 + 1)
    for move in moves:
        assert commands.perform(twin, move).tobytes() == commands.perform(world, move).tobytes()


@given(games(certain=True))
def test_a_preview_is_what_then_happens(game):
    scenario, seed, moves = game
    world = begin(scenario, seed)
    for move in moves[:5]:
        if outcome_of(world) or move not in commands.legal(world):
            continue
        before, shown = world.hash(), previews(world, [move])[move.word]
        assert world.hash() == before
        assert commands.perform(world, move).tobytes() == shown.events.tobytes()
        assert (world.hash(), outcome_of(world)) == (shown.hash, shown.outcome)
        present = [fate.end for fate in shown.fates if fate.befell not in ("lost", "saved")]
        carriers = [world.now.player] * np.count_nonzero(world.hands["kind"]) + np.flatnonzero(
            world.loads["kind"]
        ).tolist()
        assert not world.now.player or sorted(present) == sorted(world.living.tolist() + carriers)


@given(games(certain=True))
def test_the_danger_marks_are_right_and_all_can_be_inspected_and_told(game):
    scenario, seed, moves = game
    world = begin(scenario, seed)
    for move in moves[:2]:
        tell(commands.perform(world, move), world.turn, world)
    for cell in world.living[:3].tolist():
        assert all(facts(portray(world, cell).species, scenario.species, scenario.grounds, ()))
    if world.now.player and len(world.living) < 24 and not outcome_of(world):
        odds, trial = Odds(world), world.copy()
        next(None for _ in odds.refine() if odds.trials)
        trial.play()
        assert odds.chances["wait"] == (not trial.now.player)
