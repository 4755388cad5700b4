"""What a meeting with the player would come to, in words. Tests hold it to the real rules."""

from collections.abc import Iterator

from game.sim.player import Player
from game.sim.portrait import Portrait
from game.sim.scenario import Scenario
from game.sim.species import Ground, Species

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
            yield "It moves before you, so it may be gone.", None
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
    prize = " a meal" if you.starve_after and is_meal else ""
    return f"Attack it: you win{prize}{gain}{escapes}.", False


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
