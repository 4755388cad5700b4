"""What a run of the monkey reached, so that a run which met nothing cannot pass for a good one."""

from collections import Counter, defaultdict

from game.play import daily
from game.voyage.run import Run
from tools.driver import Driver


class Reach:
    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def note_screen(self, game: Driver) -> None:
        screen = game.showing
        if screen == "Home":
            screen += ":season" if game.sailing.lapse else f":{game.scene.voyage.phase}"
            screen += ":placing" if getattr(game.scene.strip, "is_placing", False) else ""
        elif screen == "World":
            screen += self._kind_of_world(game)
            if foreseen := game.scene.view.foreseen:
                self.counts["Previews"][foreseen.outlook.preview.command.word.partition(":")[0]] += 1
        self.counts["Screens"][screen] += 1

    def _kind_of_world(self, game: Driver) -> str:
        scenario, island = game.snapshot.scenario, game.scene.island
        if island:
            return ":storm" if island.is_storm else ":warned" if island.warning else ":island"
        if scenario.id == daily.ID:
            return ":daily"
        if scenario.chapter:
            self.counts["Puzzles"][scenario.id] += 1
        return ":puzzle" if scenario.chapter else ""

    def note_voyage(self, run: Run) -> None:
        self.counts["Verified"]["voyages"] += 1
        self.counts["Events of voyages"].update(type(event).__name__ for event in run.history)
        self.counts["Ends of islands"].update(visit.result.ending for visit in run.voyage.visits if visit.result)
        words = (word for game in run.islands for record in game.timeline.records for word in record.commands.split())
        self.counts["Moves on islands"].update(word.partition(":")[0] for word in words)

    def __str__(self) -> str:
        return "\n".join(
            f"{title} ({len(counts)}): " + ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
            for title, counts in sorted(self.counts.items())
        )
