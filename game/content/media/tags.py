"""From an animation's tags, as artists name them, to the states that the game plays."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from game.content.media.assets import MAX_FRAMES, STATES, Animation, Cel, looping

MAX_TAGS = 1000
Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
# A name with words of two states, such as "run attack", is of the earlier. Within a state the earlier word wins.
_WORDS = {
    "die": "die death dying dies dead died defeat defeated faint killed ko",
    "attack": "attack attacking atk bite melee strike slash punch swing stab kick claw shoot fight",
    "sleep": "sleep sleeping asleep nap resting lie lying lay",
    "walk": "walk walking run running move moving movement trot gallop sprint swim swimming fly flying crawl hop",
    "idle": "idle idling stand standing rest wait breathe breathing still stay default neutral",
}
_GLUED = ("idle", "walk", "attack", "death", "sleep")  # safe to find inside a longer word
_FACINGS = ("right r east e side", "left l west w", "down d south s front", "up u north n back")
_LEFT = 1
_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MOST_TOLD = 8


class Tag(Struct):
    name: str
    first: int = field(name="from")
    to: int
    direction: Direction = "forward"
    repeat: Annotated[int, Meta(ge=0, le=65_535)] = 0


def meaning_of(name: str) -> tuple[str, tuple[int, ...]] | None:
    """Its state, and a cost by which the plainest of several tags wins: first of all, by the way that it faces."""
    words = [word.lower() for word in _NAME_PARTS.findall(name[:100])]
    if "to" in words or re.search("[a-z]2[a-z]", name.lower()):  # It leads from one state to another.
        return None
    facing = next((number for number, names in enumerate(_FACINGS) if set(names.split()) & set(words)), 0)
    for state, names in _WORDS.items():
        for rank, word in enumerate(names.split()):
            if word in words or (word in _GLUED and word in "".join(words)):
                return state, (facing, len(words), rank, len(name.strip()))
    return None


def _meanings(names: list[str]) -> list[tuple[str, tuple[int, ...]] | None]:
    """A first word that they all share may be the creature's name, as in "death_idle" and "death_run"."""
    parts = [re.split("[^A-Za-z]+", name, maxsplit=1) for name in names]
    is_shared = len(parts) > 1 and len({part[0] for part in parts}) == 1
    rests = [meaning_of(part[-1]) for part in parts] if is_shared else []
    return rests if len({rest[0] for rest in rests if rest}) > 1 else list(map(meaning_of, names))


def animated(
    frames: tuple[Cel, ...], tags: Sequence[Tag], warnings: list[str]
) -> tuple[tuple[Cel, ...], dict[str, Animation]]:
    """The frames, with mirrored copies of any that face left, and what each state plays."""
    if not tags:
        return frames, looping(len(frames))
    count, unused, animations = len(frames), list[str](), dict[str, Animation]()
    meant = list(zip(_meanings([tag.name for tag in tags]), tags, strict=True))
    for meaning, tag in sorted(meant, key=lambda pair: pair[0][1] if pair[0] else ()):
        if not meaning or meaning[0] in animations:
            unused.append(tag.name)
            continue
        lap = list(range(max(0, tag.first), min(tag.to + 1, count)))
        if not 0 <= tag.first <= tag.to < count:
            fate = "it is cut short" if lap else "it is not used"
            span = f"runs from frame {tag.first} to {tag.to}, but the last is {count - 1}"
            warnings.append(f'the tag "{tag.name[:40]}" {span}, so {fate}')
        if lap and meaning[1][0] == _LEFT:
            mirrored = tuple(frames[number]._replace(is_mirrored=True) for number in lap)
            frames, lap = frames + mirrored, list(range(len(frames), len(frames) + len(lap)))
        if lap:
            animations[meaning[0]] = _animation(tag, lap)
    if unused:
        names = ", ".join(f'"{name[:40]}"' for name in unused[:_MOST_TOLD]) + ", ..." * (len(unused) > _MOST_TOLD)
        subject = f"the tags {names} are" if unused[1:] else f"the tag {names} is"
        warnings.append(f"{subject} not used; the game plays one each of {', '.join(STATES)}")
    if "idle" not in animations:
        is_claimed = "walk" in animations and any(tag.first <= 0 for tag in tags)
        animations["idle"] = Animation((min(animations["walk"].frames) if is_claimed else 0,))
    return frames, animations


def _animation(tag: Tag, lap: list[int]) -> Animation:
    lap = lap[:: -1 if tag.direction.endswith("reverse") else 1]
    if not tag.direction.startswith("pingpong") or len(lap) == 1:
        length = len(lap) * tag.repeat
    else:
        # Aseprite counts each way as one repeat, and shows the frame at a turn once.
        length = 1 + (len(lap) - 1) * tag.repeat
        lap += lap[-2:0:-1]
    if not tag.repeat:
        return Animation(tuple(lap))
    return Animation(tuple(lap[index % len(lap)] for index in range(min(length, MAX_FRAMES))), loops=False)
