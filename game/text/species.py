"""A species in words, written from its traits so that a mod's gets the same."""

from collections.abc import Sequence

from game.sim.species import Ground, Species
from game.text.words import counted, listed

ABILITIES = {
    "potion": "Raises your strength to 10, fading by one a turn.",
    "shield": "Attackers are thrown aside. Poison and burns still kill.",
    "immortality": "No fight, poison or burn can kill you.",
    "speed": "You jump two cells, over whatever lies between.",
    "purge": "After each move, everything beside you dies.",
}
FIGHTS = "In a fight the stronger wins, and the attacker wins a tie. Higher initiative acts earlier in a turn."
_WANDERS = {
    "any": "It wanders at random, and meets whatever is there.",
    "safe": "It never wanders onto anything stronger than itself.",
    "free": "It wanders only to empty cells.",
    "open": "It wanders through empty cells and harmless plants.",
}


def facts(one: Species, cast: Sequence[Species], grounds: Sequence[Ground]) -> list[str]:
    def names(ids: Sequence[str]) -> str:
        return listed(other.label for other in cast if other.id in ids)

    def chance(value: float) -> str:
        return f"{100 * value:.3g}%"

    enemies = [other.id for other in cast if one.id in other.hunts + other.diet]
    spared = [other.id for other in cast if one.id in other.immune_to and (one.poisonous or one.burns)]
    homes = listed(ground.name.lower() for ground in grounds if ground.id in one.habitat)
    tries = "once" if one.spread_tries == 1 else f"{one.spread_tries} times"
    told = [
        (one.poisonous, "Whoever attacks it dies, however strong."),
        (one.burns, "When it acts, every animal beside it dies."),
        (spared, f"It does no such harm to {names(spared)}."),
        (one.boost, f"Whoever eats it gains {one.boost} strength for life."),
        (one.shell, f"Its shell repels any attacker weaker than {one.shell}."),
        (one.escape_chance, f"It escapes {chance(one.escape_chance)} of its fights, if there is a free cell."),
        (one.immune_to, f"It is immune to {names(one.immune_to)}."),
        (one.hunts, f"It attacks {names(one.hunts)} beside it."),
        (one.hunts and one.tracks, "It tracks its prey across the board."),
        (one.reach and not one.played, _WANDERS[one.wander]),
        (one.reach > 1, f"It leaps up to {one.reach} cells."),
        (one.reach and one.move_chance < 1, f"It moves on {chance(one.move_chance)} of its turns."),
        (homes, f"It lives on {homes}."),
        (one.diet, f"It eats {names(one.diet)}."),
        (one.hungry_after, f"It looks for food {counted(one.hungry_after, 'turn')} after a meal."),
        (one.starve_after, f"It starves after {counted(one.starve_after, 'turn')} without a meal."),
        (enemies, f"It is food for {names(enemies)}."),
        (one.sight, f"It sees {counted(one.sight, 'cell')}."),
        (one.flee_chance, f"It flees from a hunter in sight {chance(one.flee_chance)} of the time."),
        (one.herds, "It keeps with its herd."),
        (one.reach and one.wander in ("any", "safe") and not one.played, "When two meet, a child is born."),
        (one.matures_at, f"It can have young from the age of {one.matures_at}."),
        (one.litter_pause, f"It seeks a mate, and rests {counted(one.litter_pause, 'turn')} between litters."),
        (one.breed_every, f"It breeds alone every {counted(one.breed_every, 'turn')}."),
        (one.crowd_limit, f"It has no young with {one.crowd_limit} or more of its kind in sight."),
        (one.spread_chance, f"It has a {chance(one.spread_chance)} chance to seed a cell beside it, {tries} a turn."),
        (one.sprout_chance, "It sprouts from bare ground."),
        (one.lifespan, f"It grows old after {counted(one.lifespan, 'turn')}."),
    ]
    sentences = [sentence for applies, sentence in told if applies]
    if one.played:
        sentences = [sentence.replace("It ", f"The {one.label} ", 1) for sentence in sentences]
        sentences.append("This is you, with one of these abilities:")
        sentences += [f"{name.title()}. {effect}" for name, effect in ABILITIES.items()]
    return sentences
