"""A species in words, written from its traits so that a mod's gets the same."""

from collections.abc import Sequence

from game.language import later, tr, trn
from game.sim.spec.species import Ability, Ground, Species
from game.sim.state import genome
from game.text.reactions import reaction_texts
from game.text.traits import amount, name_of
from game.text.words import listed

FIGHTS = later("In a fight the stronger wins, and the attacker wins a tie. Higher initiative acts earlier in a turn.")
_WANDERS = {
    "any": later("It wanders at random, and meets whatever is there."),
    "safe": later("It never wanders onto anything stronger than itself."),
    "free": later("It wanders only to empty cells."),
    "open": later("It wanders through empty cells and harmless plants."),
}


def facts(one: Species, cast: Sequence[Species], grounds: Sequence[Ground], abilities: Sequence[Ability]) -> list[str]:
    def names(ids: Sequence[str]) -> str:
        return listed(tr(other.label) for other in cast if other.id in ids)

    def chance(value: float) -> str:
        return f"{100 * value:.3g}%"

    enemies = [other.id for other in cast if one.id in other.hunts + other.diet]
    spared = [other.id for other in cast if one.id in other.immune_to and (one.poisonous or one.burns)]
    homes = listed(tr(ground.name) for ground in grounds if ground.id in one.habitat)
    tries = trn("once", "{n} times", one.spread_tries)
    moves, fuel = one.move_chance and genome.moves(one), names(one.spreads_onto)
    handles = one.played and any(other.portable for other in cast)
    pounce = trn(
        "On seeing {prey} within {n} cell in a clear line, it crouches. Its next move runs along that line.",
        "On seeing {prey} within {n} cells in a clear line, it crouches. Its next move runs along that line.",
        one.pounce,
        prey=names(one.hunts + one.diet),
    )
    dive = trn(
        "It marks the cell of its prey, and dives on it {n} turn later. Those beside what it fears are safe.",
        "It marks the cell of its prey, and dives on it {n} turns later. Those beside what it fears are safe.",
        one.dives,
    )
    slopes = listed(tr(ground.name) for ground in grounds if ground.id in one.slides)
    paint = listed(tr(soil.name) for soil in grounds if soil.id == one.paints)
    told: list[tuple[object, str]] = [
        (one.solid, tr("Nothing can enter or attack its cell.")),
        (one.portable, tr("It can be lifted and thrown.")),
        (moves and one.pounce, pounce),
        (
            one.winded,
            trn(
                "It rests {n} turn after a pounce that meets nothing.",
                "It rests {n} turns after a pounce that meets nothing.",
                one.winded,
            ),
        ),
        (one.rests, trn("It rests {n} turn after a meal.", "It rests {n} turns after a meal.", one.rests)),
        (
            one.stuns,
            trn(
                "Thrown at an animal, it stuns it for {n} turn.",
                "Thrown at an animal, it stuns it for {n} turns.",
                one.stuns,
            ),
        ),
        (one.heavy, tr("It is too heavy to throw more than one cell.")),
        (one.unwelcome, tr("The boat will not take it.")),
        (one.ferries, tr("It follows you along the coast, and takes those who are brought to it.")),
        (one.obliges, tr("It waits for a swimmer, and looks for a berth that you can throw to.")),
        (one.hearts, trn("It has {n} heart.", "It has {n} hearts.", one.hearts)),
        (one.flies, tr("It flies over any ground.")),
        (
            one.bolts,
            trn("It bolts {n} cell from a threat in line.", "It bolts {n} cells from a threat in line.", one.bolts),
        ),
        (one.dives, dive),
        (one.slides, tr("Once pushed, it slides on until something stops it, over {homes:lower}.", homes=slopes)),
        (one.lured_by, tr("It follows you while you carry {names}.", names=names(one.lured_by))),
        (one.hauls_to, tr("It takes what it carries to {names}.", names=names(one.hauls_to))),
        (one.lobs, tr("It throws into the boat over whatever stands between.")),
        (one.leaps, tr("It leaps over a threat beside it.")),
        (one.boards, tr("It goes aboard by itself from beside the place where it is wanted.")),
        (one.fears, tr("It fears {names}.", names=names(one.fears))),
        (one.follows, tr("It follows {names}.", names=names(one.follows))),
        (
            one.spread_chance and fuel,
            tr(
                "It has a {chance} chance to replace {fuel} beside it, {tries} a turn.",
                chance=chance(one.spread_chance),
                fuel=fuel,
                tries=tries,
            ),
        ),
        (
            one.lasts and one.becomes,
            trn(
                "It turns into {names} after {n} turn.",
                "It turns into {names} after {n} turns.",
                one.lasts,
                names=names([one.becomes]),
            ),
        ),
        (one.lasts and not one.becomes, trn("It is gone after {n} turn.", "It is gone after {n} turns.", one.lasts)),
        (one.leaves, tr("It leaves {names} when it dies.", names=names([one.leaves]))),
        (one.young, tr("It gives rise to {names}.", names=names([one.young]))),
        (
            one.paints,
            tr("It turns its ground to {paint:lower}.", paint=paint),
        ),
        (
            one.wanes,
            trn(
                "It loses 1 of any strength gained every {n} turn.",
                "It loses 1 of any strength gained every {n} turns.",
                one.wanes,
            ),
        ),
        (
            handles,
            trn(
                "It carries {carries} at a time, and throws {n} cell.",
                "It carries {carries} at a time, and throws {n} cells.",
                one.throws,
                carries=one.carries,
            ),
        ),
        (one.burdened, tr("It cannot use the ability while carrying.")),
        (one.lifts_sleepers, tr("It can lift any animal that is resting.")),
        (one.scoops, tr("It lifts what can be lifted by stepping onto it.")),
        (one.vaults, tr("It vaults over one cell that it cannot enter.")),
        (one.poisonous, tr("Whoever attacks it dies, however strong.")),
        (one.burns, tr("When it acts, every animal beside it dies.")),
        (spared, tr("It does no such harm to {names}.", names=names(spared))),
        (one.boost, tr("Whoever eats it gains {boost} strength for life.", boost=one.boost)),
        (one.shell, tr("Its shell repels any attacker weaker than {shell}.", shell=one.shell)),
        (
            one.escape_chance,
            tr("It escapes {chance} of its fights, if there is a free cell.", chance=chance(one.escape_chance)),
        ),
        (one.immune_to, tr("It is immune to {names}.", names=names(one.immune_to))),
        (moves and one.hunts and not one.pounce, tr("It attacks {names} beside it.", names=names(one.hunts))),
        (moves and one.hunts and one.tracks, tr("It tracks its prey across the board.")),
        (moves and one.reach and not one.played, tr(_WANDERS[one.wander])),
        (moves and one.reach > 1, trn("It leaps up to {n} cell.", "It leaps up to {n} cells.", one.reach)),
        (one.is_animal and not moves, tr("It never moves.")),
        (
            moves and one.reach and one.move_chance < 1,
            tr("It moves on {chance} of its turns.", chance=chance(one.move_chance)),
        ),
        (homes and not one.flies, tr("It lives on {homes:lower}.", homes=homes)),
        (one.diet, tr("It eats {names}.", names=names(one.diet))),
        (
            one.hungry_after,
            trn(
                "It looks for food {n} turn after a meal.",
                "It looks for food {n} turns after a meal.",
                one.hungry_after,
            ),
        ),
        (
            one.starve_after,
            trn(
                "It starves after {n} turn without a meal.",
                "It starves after {n} turns without a meal.",
                one.starve_after,
            ),
        ),
        (enemies, tr("It is food for {names}.", names=names(enemies))),
        (one.sight, trn("It sees {n} cell.", "It sees {n} cells.", one.sight)),
        (one.flee_chance, tr("It flees from a hunter in sight {chance} of the time.", chance=chance(one.flee_chance))),
        (one.herds, tr("It keeps with its herd.")),
        (
            moves and one.reach and one.wander in ("any", "safe") and not one.played,
            tr("When two meet, a child is born."),
        ),
        (one.matures_at, tr("It can have young from the age of {matures_at}.", matures_at=one.matures_at)),
        (
            one.litter_pause,
            trn(
                "It seeks a mate, and rests {n} turn between litters.",
                "It seeks a mate, and rests {n} turns between litters.",
                one.litter_pause,
            ),
        ),
        (one.breed_every, trn("It breeds alone every {n} turn.", "It breeds alone every {n} turns.", one.breed_every)),
        (
            one.crowd_limit,
            tr("It has no young with {crowd_limit} or more of its kind in sight.", crowd_limit=one.crowd_limit),
        ),
        (
            one.spread_chance and not one.spreads_onto,
            tr(
                "It has a {chance} chance to seed a cell beside it, {tries} a turn.",
                chance=chance(one.spread_chance),
                tries=tries,
            ),
        ),
        (one.sprout_chance, tr("It sprouts from bare ground.")),
        (one.lifespan, trn("It grows old after {n} turn.", "It grows old after {n} turns.", one.lifespan)),
    ]
    sentences = reaction_texts(one, cast, grounds)
    sentences += [sentence for applies, sentence in told if applies] + _heredity(one)
    if one.played:
        # Only English has the subject to replace.
        sentences = [sentence.replace("It ", f"The {one.label} ", 1) for sentence in sentences]
        sentences.append(tr("This is you, with one of these abilities:"))
        sentences += [f"{tr(ability.name)}. {tr(ability.description)}" for ability in abilities]
    return sentences


def _heredity(one: Species) -> list[str]:
    sentences = []
    for trait in genome.varying(one):
        spread = amount(trait, one.varies[trait])
        sentences.append(tr("{trait} is inherited, give or take {spread}.", trait=name_of(trait), spread=spread))
        if prices := [name_of(other) for other, price in one.costs.get(trait, {}).items() if price]:
            sentences.append(tr("More of it has a cost: {traits:lower}.", traits=listed(prices)))
    return sentences
