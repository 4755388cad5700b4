"""A species in words, written from its traits so that a mod's gets the same."""

from collections.abc import Iterator, Sequence

from game.sim.player import Player
from game.sim.portrait import Portrait
from game.sim.scenario import Scenario
from game.sim.species import Ground, Species

ABILITIES = {
    "potion": "Your strength is 10, and fades by one a turn.",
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
        return ", ".join(other.label for other in cast if other.id in ids)

    def chance(value: float) -> str:
        return f"{100 * value:.3g}%"

    enemies = [other.id for other in cast if one.id in other.hunts + other.diet]
    homes = ", ".join(ground.name.lower() for ground in grounds if ground.id in one.habitat)
    told = [
        (one.played, "You choose its moves."),
        (one.poisonous, "Whoever attacks it dies, however strong."),
        (one.burns, "When it acts, every animal beside it dies."),
        (one.boost, f"Whoever eats it gains {one.boost} strength for life."),
        (one.shell, f"Its shell repels any attacker weaker than {one.shell}."),
        (one.escape_chance, f"It escapes {chance(one.escape_chance)} of its fights, if there is a free cell."),
        (one.immune_to, f"It is immune to {names(one.immune_to)}."),
        (one.hunts, f"It attacks {names(one.hunts)} beside it" + ", and tracks it across the board" * one.tracks + "."),
        (one.reach and not one.played, _WANDERS[one.wander]),
        (one.reach > 1, f"It leaps up to {one.reach} cells."),
        (one.reach and one.move_chance < 1, f"It moves on {chance(one.move_chance)} of its turns."),
        (homes, f"It lives on {homes}."),
        (one.diet, f"It eats {names(one.diet)}."),
        (one.hungry_after, f"It looks for food {one.hungry_after} turns after a meal."),
        (one.starve_after, f"It starves after {one.starve_after} turns without a meal."),
        (enemies, f"It is food for {names(enemies)}."),
        (one.sight, f"It sees {one.sight} cells."),
        (one.flee_chance, f"It flees from a hunter in sight {chance(one.flee_chance)} of the time."),
        (one.herds, "It keeps with its herd."),
        (one.reach and one.wander in ("any", "safe") and not one.played, "When two meet, a child is born."),
        (one.matures_at, f"It can have young from the age of {one.matures_at}."),
        (one.litter_pause, f"It seeks a mate, and rests {one.litter_pause} turns between litters."),
        (one.breed_every, f"It breeds alone every {one.breed_every} turns."),
        (one.crowd_limit, f"It has no young with {one.crowd_limit} or more of its kind in sight."),
        (
            one.spread_chance,
            f"It seeds a neighbouring cell with a {chance(one.spread_chance)} chance, {one.spread_tries}× a turn.",
        ),
        (one.sprout_chance, "It sprouts from bare ground."),
        (one.lifespan, f"It grows old after {one.lifespan} turns."),
    ]
    return [sentence for applies, sentence in told if applies]


Verdict = tuple[str, bool | None]  # what would happen, and whether it could kill the player, if that is the point


def forecast(other: Portrait, ground: Ground, player: Player, scenario: Scenario) -> Iterator[Verdict]:
    """What a meeting would come to, each way round."""
    you, it = scenario.of(player.kind), other.species
    ability = scenario.ability if player.ability == "active" else ""
    is_immune = ability == "immortality" or it.id in you.immune_to
    if not you.lives_on(ground):
        yield f"You cannot reach it on {ground.name.lower()}.", False
    elif it.poisonous:
        yield ("Step on it: you eat it unharmed.", False) if is_immune else ("Step on it: it poisons you.", True)
    else:
        yield _your_attack(other, player.strength, you, ability)
    if it.burns:
        yield ("Stand beside it: you do not burn.", False) if is_immune else ("Stand beside it: you burn.", True)
    if it.move_chance and (it.reach or it.hunts):
        if it.initiative > you.initiative and scenario.order == "initiative":
            yield "It moves before you do, so it may be gone by then.", None
        yield _attack_on_you(other, player.strength, you, ability)


def _your_attack(other: Portrait, strength: int, you: Species, ability: str) -> Verdict:
    it = other.species
    escapes = f", unless it escapes ({it.escape_chance:.0%})" if it.escape_chance else ""
    gain = f" and gain {it.boost} strength" if it.boost else ""
    is_meal = not you.diet or it.id in you.diet + you.hunts
    if strength < it.shell:
        return f"Attack it: you bounce off. It takes strength {it.shell}.", False
    if strength < other.strength and ability == "immortality":
        return "Attack it: nothing happens.", False
    if strength < other.strength:
        return f"Attack it: you die{escapes}.", True
    if not it.is_animal:
        return f"Step on it: you eat it{gain}{escapes}." if is_meal else "Step on it: it is no food for you.", False
    return f"Attack it: you win{' a meal' * bool(you.starve_after and is_meal)}{gain}{escapes}.", False


def _attack_on_you(other: Portrait, strength: int, you: Species, ability: str) -> Verdict:
    it = other.species
    wanders_in = it.wander == "any" or (it.wander == "safe" and other.strength >= strength)
    if not wanders_in and you.id not in it.hunts + it.diet:
        return "It will not attack you.", False
    if ability == "shield" or other.strength < you.shell:
        return "If it attacks: it is repelled.", False
    if other.strength < strength:
        return "If it attacks: you win.", False
    return ("If it attacks: you dodge.", False) if ability == "immortality" else ("If it attacks: you die.", True)
