"""Any reaction in words, so that a mod's needs no text of its own."""

from collections.abc import Iterator, Sequence

from game.language import later, tr, trn
from game.sim.spec.reaction import Reaction
from game.sim.spec.species import Ground, Species
from game.text.words import capitalised, one_of

# Each with any other, and with those that it names.
_OCCASIONS = {
    "attack": (later("when it attacks"), later("when it attacks {names}")),
    "attacked": (later("when it is attacked"), later("when it is attacked by {names}")),
    "meal": (later("after a meal"), later("after eating {names}")),
    "beside": (later("beside anything"), later("beside {names}")),
    "turn": (later("each turn"), ""),
    "landing": (later("when it is thrown"), later("when it is thrown at {names}")),
    "death": (later("when it dies"), later("when it is killed by {names}")),
}
_MOST_NAMES = 4


def reaction_texts(species: Species, cast: Sequence[Species], grounds: Sequence[Ground]) -> list[str]:
    """A sentence for each. Those that can never fit here are left out."""
    return [
        _Wording(one, cast, grounds).sentence() for one in species.on if () not in (one.whom, one.ground, one.season)
    ]


class _Wording:
    def __init__(self, reaction: Reaction, cast: Sequence[Species], grounds: Sequence[Ground]) -> None:
        self._reaction = reaction
        self._species = {one.id: tr("you") if one.played else tr(one.label) for one in cast}
        self._grounds = {one.id: tr(one.name) for one in grounds}

    def sentence(self) -> str:
        effects = ", ".join(self._effects()) or tr("nothing comes of it")
        return capitalised(tr("{occasion}: {effects}.", occasion=", ".join(self._conditions()), effects=effects))

    def _conditions(self) -> Iterator[str]:
        reaction = self._reaction
        with_any, with_some = _OCCASIONS[reaction.when]
        if reaction.whom:
            yield tr(with_some, names=self._names(reaction.whom))
        elif reaction.when != "turn" or reaction.every == 1:
            yield tr(with_any)
        if reaction.every > 1:
            yield trn("every {n} turn", "every {n} turns", reaction.every)
        if reaction.helpless is not None:
            yield tr("if that one is helpless") if reaction.helpless else tr("if that one is on its feet")
        if reaction.ground:
            yield tr("on {grounds:lower}", grounds=one_of(self._grounds.get(name, name) for name in reaction.ground))
        if reaction.season:
            yield tr("in the season of {seasons:lower}", seasons=one_of(map(tr, reaction.season)))
        if reaction.carrying is not None:
            yield tr("while carrying") if reaction.carrying else tr("while carrying nothing")
        if reaction.chance < 1:
            yield tr("{chance} of the time", chance=f"{100 * reaction.chance:.3g}%")

    def _names(self, names: Sequence[str]) -> str:
        shown = [self._species.get(name, name) for name in names]
        if len(shown) > _MOST_NAMES:
            shown[_MOST_NAMES - 1 :] = [tr("one of {n} others", n=len(shown) - _MOST_NAMES + 1)]
        return one_of(shown)

    def _effects(self) -> Iterator[str]:
        one, name = self._reaction, self._species.get
        told: list[tuple[object, str]] = [
            (one.stun, trn("it stuns that one for {n} turn", "it stuns that one for {n} turns", one.stun)),
            (one.drain, tr("it saps {n} of its strength", n=one.drain)),
            (one.shake, tr("it shakes its load loose")),
            (one.hurt, tr("it strikes a blow, which takes a heart or kills")),
            (one.change, tr("it turns that one into {name}", name=name(one.change, ""))),
            (one.take, tr("it picks that one up")),
            (one.push, trn("it pushes that one {n} cell", "it pushes that one {n} cells", one.push)),
            (one.swallow, tr("it eats what it carries")),
            (one.drop, tr("it sets down what it carries")),
            (one.spawn, tr("it brings forth {name}", name=name(one.spawn, ""))),
            (one.paint, tr("it turns its ground to {ground:lower}", ground=self._grounds.get(one.paint, ""))),
            (one.rest, trn("it rests {n} turn", "it rests {n} turns", one.rest)),
            (one.become, tr("it becomes {name}", name=name(one.become, ""))),
            (one.vanish, tr("it is gone")),
            (one.fight, tr("they fight")),
        ]
        return (words for applies, words in told if applies)
