"""Who has which glyph when mods want the same one, and what a glyph means in each mod's own maps."""

import itertools
from collections.abc import Iterable, Mapping, Sequence

from game.content.mod import Mod, Source

Sources = Mapping[str, list[Source]]
Legend = dict[str, str]  # ids by glyph
_BASE = 0  # its rank


def stacked(mods: Sequence[Mod], folder: str, uses_reserve: bool = False) -> dict[str, list[Source]]:
    """The files for each id. One that is not `optional` takes the place of one that is, as if that had never been.

    Those in reserve come last, and never merge with the rest: one side is dropped, and `uses_reserve` says which.
    """
    found: dict[str, list[Source]] = {}
    reserve: dict[str, list[Source]] = {}
    for rank, mod in enumerate(mods):
        for name, source in mod.under(folder).items():
            if folder in ("species", "grounds") and source.table.get("reserve"):
                reserve.setdefault(name, []).append(source._replace(rank=rank))
                continue
            if name in found and found[name][-1].table.get("optional") and not source.table.get("optional"):
                del found[name]
            found.setdefault(name, []).append(source._replace(rank=rank))
    if uses_reserve:
        return {name: layers for name, layers in found.items() if name not in reserve} | reserve
    return found | {name: layers for name, layers in reserve.items() if name not in found}


def in_tiers(sources: Sources) -> tuple[list[str], list[str], list[str]]:
    """The ids that every world has, the optional ones, and those in reserve."""
    tiers: tuple[list[str], list[str], list[str]] = [], [], []
    for name, layers in sources.items():
        table = layers[-1].table
        tiers[2 if table.get("reserve") else 1 if table.get("optional") else 0].append(name)
    return tiers


def assigned(sources: Sources, pinned: Mapping[str, str], base_first: bool = False) -> dict[str, str]:
    """Glyphs by id. A world's `pinned` ones stand; each tier gives way to those before it, and each mod likewise.

    A clash within one mod, or with what the base game has in every world, is a slip. It stays, to be reported.
    """
    usual, optional, reserve = in_tiers(sources)
    wishes = {name: one for name, layers in sources.items() for one in layers if "glyph" in one.table}
    glyphs = {name: glyph for name, glyph in pinned.items() if name in sources}
    glyphs |= {
        name: wish.table["glyph"]
        for name, wish in wishes.items()
        if name not in glyphs and wish.rank == _BASE and (name in usual or base_first)
        if name in usual or wish.table["glyph"] not in pinned.values()
    }
    contested = {glyphs[name] for name in usual if name in glyphs and name not in pinned}
    taken = set(glyphs.values())
    for tier in (usual, optional, reserve):
        asking = [name for name in tier if name in wishes and name not in glyphs]
        winners: dict[str, int] = {}
        for name in sorted(asking, key=lambda name: wishes[name].rank):
            glyph, rank = wishes[name].table["glyph"], wishes[name].rank
            is_slip = tier is usual and glyph in contested
            if is_slip or (glyph not in taken and winners.setdefault(glyph, rank) == rank):
                glyphs[name] = glyph
        taken |= set(winners)
        for name in (name for name in tier if name not in glyphs):
            glyphs[name] = _free_letter(name, taken)
            taken.add(glyphs[name])
        taken |= set(_former(sources, tier))
    return glyphs


def _free_letter(name: str, taken: set[str]) -> str:
    letters = itertools.chain(name.upper(), name, map(chr, itertools.count(ord("A"))))
    return next(letter for letter in letters if letter.isalpha() and letter not in taken)


def _former(sources: Sources, names: Iterable[str]) -> Legend:
    """Every glyph that a file has given them."""
    return {one.table["glyph"]: name for name in names for one in sources[name] if "glyph" in one.table}


def standing(sources: Sources, glyphs: Mapping[str, str]) -> Legend:
    """What each glyph means now. One that a mod has changed still works, until another takes it."""
    return _former(sources, reversed(list(sources))) | {glyph: name for name, glyph in glyphs.items()}


def legend_of(mods: Sequence[Mod], folder: str) -> Legend:
    """For the maps of the last of these mods: what it says, over what those that it builds on say."""
    own = mods[-1]
    needed = [mod for mod in mods[1:-1] if mod.id in own.depends]
    seen = stacked([mods[0], *needed, own] if "depends" in own.manifest else mods, folder)
    legend = standing(seen, assigned(seen, {}))
    for mod in (*needed, own):
        alone = stacked([mods[0], mod] if mod is not mods[0] else [mod], folder)
        glyphs, earlier = assigned(alone, {}), mods[: [one is mod for one in mods].index(True)]
        files = {name: source.table for name, source in mod.under(folder).items()}
        known = stacked(earlier, folder)
        is_new = {name: name not in known or known[name][-1].table.get("reserve") for name in files}
        legend |= {glyphs[name]: name for name, table in files.items() if is_new[name] and "glyph" not in table}
        optional_last = sorted(files, key=lambda name: files[name].get("optional", False))
        legend |= {files[name]["glyph"]: name for name in optional_last if "glyph" in files[name]}
    return legend
