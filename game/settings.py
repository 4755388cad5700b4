"""What the game remembers between launches, other than saves."""

from copy import copy
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from game import disk, folders
from game.language import tr

FORMAT = 1
_Side = Annotated[int, Meta(ge=1, le=100_000)]
_DAMAGE = (ValueError, RecursionError, msgspec.DecodeError)


class Settings(msgspec.Struct):
    format: int = FORMAT  # for a later version to migrate by
    fullscreen: bool = False
    window_size: tuple[_Side, _Side] | None = None
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    music_volume: Annotated[int, Meta(ge=0, le=100)] | None = None  # until it is set, that of the effects
    interface_size: Annotated[int, Meta(ge=70, le=115)] = 100
    dark_theme: bool = False
    reduced_motion: bool = False
    danger_marks: bool = True
    language: str = ""  # until it is set, the system's
    history_mib: Annotated[int, Meta(ge=16, le=2048)] = 256
    keys: dict[str, str] = {}  # the names of an action and of its key
    mods: dict[str, bool] = {}
    best_turns: dict[str, int] = {}  # of each challenge won
    best_scores: dict[str, int] = {}
    tips_shown: dict[str, float] = {}  # when the voyage began that gave each

    @property
    def music_level(self) -> int:
        return self.volume if self.music_volume is None else self.music_volume

    def record_win(self, challenge: str, turns: int) -> None:
        self.best_turns[challenge] = min(turns, self.best_turns.get(challenge, turns))

    def record_score(self, world: str, score: int) -> None:
        self.best_scores[world] = max(score, self.best_scores.get(world, score))


def path() -> Path:
    return folders.user_folder() / "settings.json"


def load(notices: list[str]) -> Settings:
    try:
        return _read() if path().exists() else Settings()
    except (OSError, *_DAMAGE) as error:
        notices.append(
            tr(
                "{file} is damaged or unreadable ({why}), so the default settings are used.",
                file=path().name,
                why=error,
            )
        )
        return Settings()


def _read() -> Settings:
    return msgspec.json.decode(path().read_text("utf-8-sig"), type=Settings)


def store(settings: Settings, before: Settings) -> None:
    """Writes what has changed since `before`, as another copy of the game may have stored its own changes."""
    try:
        on_disk = _read() if path().exists() else copy(settings)
    except _DAMAGE:
        on_disk = copy(settings)
        path().replace(path().with_suffix(".damaged"))  # It may hold records worth rescuing.
    for name, turns in on_disk.best_turns.items():
        settings.record_win(name, turns)
    for name, score in on_disk.best_scores.items():
        settings.record_score(name, score)
    for name in Settings.__struct_fields__:
        ours, old = getattr(settings, name), getattr(before, name)
        if differs(ours, old):
            setattr(on_disk, name, _merged(ours, old, getattr(on_disk, name)) if isinstance(ours, dict) else ours)
    _write(on_disk)


def differs(one: object, other: object) -> bool:
    """Unlike `!=`, it minds the order of the mods."""
    return msgspec.json.encode(one) != msgspec.json.encode(other)


def _merged(ours: dict[str, object], old: dict[str, object], theirs: dict[str, object]) -> dict[str, object]:
    """Their entries with our changes to the old ones, in our order."""
    entries = {key: value for key, value in theirs.items() if key in ours or key not in old}
    entries |= {key: value for key, value in ours.items() if value != old.get(key)}
    return {key: entries[key] for key in [*ours, *entries] if key in entries}


def _write(settings: Settings) -> None:
    path().parent.mkdir(parents=True, exist_ok=True)
    disk.write(path(), msgspec.json.format(msgspec.json.encode(settings)))
