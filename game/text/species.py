"""A species in words, written from its traits so that a mod's gets the same."""

from collections.abc import Sequence

from game.sim.species import Ability, Ground, Species
from game.text.words import counted, listed

FIGHTS = "In a fight the stronger wins, and the attacker wins a tie. Higher initiative acts earlier in a turn."
_WANDERS = {
    "any": "It wanders at random, and meets whatever is there.",
    "safe": "It never wanders onto anything stronger than itself.",
    "free": "It wanders only to empty cells.",
    "open": "It wanders through empty cells and harmless plants.",
}


def facts(one: Species, cast: Sequence[Species], grounds: Sequence[Ground], abilities: Sequence[Ability]) -> list[str]:
    def names(ids: Sequence[str]) -> str:
        return listed(other.label for other in cast if other.id in ids)

    def chance(value: float) -> str:
        return f"{100 * value:.3g}%"

    enemies = [other.id for other in cast if one.id in other.hunts + other.diet]
    spared = [other.id for other in cast if one.id in other.immune_to and (one.poisonous or one.burns)]
    homes = listed(ground.name.lower() for ground in grounds if ground.id in one.habitat)
    tries = "once" if one.spread_tries == 1 else f"{one.spread_tries} times"
    moves, fuel = one.move_chance and not one.is_thing, names(one.spreads_onto)
    handles = one.played and any(other.portable for other in cast)
    pounce = (
        f"On seeing {names(one.hunts + one.diet)} within {counted(one.pounce, 'cell')} in a clear line, it crouches"
    )
    told = [
        (one.solid, "Nothing can enter or attack its cell."),
        (one.portable, "It can be lifted and thrown."),
        (moves and one.pounce, f"{pounce}. Its next move runs along that line."),
        (one.winded, f"It rests {counted(one.winded, 'turn')} after a pounce that meets nothing."),
        (one.rests, f"It rests {counted(one.rests, 'turn')} after a meal."),
        (one.stuns, f"Thrown at an animal, it stuns it for {counted(one.stuns, 'turn')}."),
        (one.boards, "It goes aboard by itself from beside the place where it is wanted."),
        (one.fears, f"It fears {names(one.fears)}."),
        (one.follows, f"It follows {names(one.follows)}."),
        (
            one.spread_chance and fuel,
            f"It has a {chance(one.spread_chance)} chance to replace {fuel} beside it, {tries} a turn.",
        ),
        (one.lasts and one.becomes, f"It turns into {names([one.becomes])} after {counted(one.lasts, 'turn')}."),
        (one.lasts and not one.becomes, f"It is gone after {counted(one.lasts, 'turn')}."),
        (one.leaves, f"It leaves {names([one.leaves])} when it dies."),
        (one.young, f"It gives rise to {names([one.young])}."),
        (
            one.paints,
            f"It turns its ground to {listed(soil.name.lower() for soil in grounds if soil.id == one.paints)}.",
        ),
        (one.wanes, f"It loses 1 of any strength gained every {counted(one.wanes, 'turn')}."),
        (handles, f"It carries {one.carries} at a time, and throws {counted(one.throws, 'cell')}."),
        (one.burdened, "It cannot use the ability while carrying."),
        (one.lifts_sleepers, "It can lift any animal that is resting."),
        (one.scoops, "It lifts what can be lifted by stepping onto it."),
        (one.vaults, "It vaults over one cell that it cannot enter."),
        (one.poisonous, "Whoever attacks it dies, however strong."),
        (one.burns, "When it acts, every animal beside it dies."),
        (spared, f"It does no such harm to {names(spared)}."),
        (one.boost, f"Whoever eats it gains {one.boost} strength for life."),
        (one.shell, f"Its shell repels any attacker weaker than {one.shell}."),
        (one.escape_chance, f"It escapes {chance(one.escape_chance)} of its fights, if there is a free cell."),
        (one.immune_to, f"It is immune to {names(one.immune_to)}."),
        (moves and one.hunts and not one.pounce, f"It attacks {names(one.hunts)} beside it."),
        (moves and one.hunts and one.tracks, "It tracks its prey across the board."),
        (moves and one.reach and not one.played, _WANDERS[one.wander]),
        (moves and one.reach > 1, f"It leaps up to {one.reach} cells."),
        (one.is_animal and not moves, "It never moves."),
        (moves and one.reach and one.move_chance < 1, f"It moves on {chance(one.move_chance)} of its turns."),
        (homes, f"It lives on {homes}."),
        (one.diet, f"It eats {names(one.diet)}."),
        (one.hungry_after, f"It looks for food {counted(one.hungry_after, 'turn')} after a meal."),
        (one.starve_after, f"It starves after {counted(one.starve_after, 'turn')} without a meal."),
        (enemies, f"It is food for {names(enemies)}."),
        (one.sight, f"It sees {counted(one.sight, 'cell')}."),
        (one.flee_chance, f"It flees from a hunter in sight {chance(one.flee_chance)} of the time."),
        (one.herds, "It keeps with its herd."),
        (moves and one.reach and one.wander in ("any", "safe") and not one.played, "When two meet, a child is born."),
        (one.matures_at, f"It can have young from the age of {one.matures_at}."),
        (one.litter_pause, f"It seeks a mate, and rests {counted(one.litter_pause, 'turn')} between litters."),
        (one.breed_every, f"It breeds alone every {counted(one.breed_every, 'turn')}."),
        (one.crowd_limit, f"It has no young with {one.crowd_limit} or more of its kind in sight."),
        (
            one.spread_chance and not one.spreads_onto,
            f"It has a {chance(one.spread_chance)} chance to seed a cell beside it, {tries} a turn.",
        ),
        (one.sprout_chance, "It sprouts from bare ground."),
        (one.lifespan, f"It grows old after {counted(one.lifespan, 'turn')}."),
    ]
    sentences = [sentence for applies, sentence in told if applies]
    if one.played:
        sentences = [sentence.replace("It ", f"The {one.label} ", 1) for sentence in sentences]
        sentences.append("This is you, with one of these abilities:")
        sentences += [f"{ability.name}. {ability.description}" for ability in abilities]
    return sentences
