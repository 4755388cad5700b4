"""Trying commands on saved states. It is written like the rules, and compiled with them."""

from typing import Final

from game.sim.rules import goals
from game.sim.rules.ability import turns_into_ability
from game.sim.rules.choices import is_worthwhile
from game.sim.rules.emit import emit_rare
from game.sim.rules.hands import carried
from game.sim.rules.turn import begin_turn, play_on
from game.sim.spec.goal import BREED, SPARE
from game.sim.spec.verbs import EQUIP, PUT, SWITCH_ON
from game.sim.state import events as ev
from game.sim.state.apply import enter_season
from game.sim.state.arrays import EMPTY, NOWHERE, UNDECIDED, Array, State
from game.sim.state.genes import gene_at
from game.sim.state.kernels import DIGEST_MASK
from game.solver import workspace as d
from game.solver.estimate import estimate
from game.solver.workspace import Batch, Workspace

_MULTIPLIER: Final = 0x2545F4914F6CDD1D


def visit(world: State, workspace: Workspace, batch: Batch) -> None:
    stride = len(world.memory) + len(world.kind)
    for index in range(len(batch.moves)):
        _load(world, batch.states, batch.parents[index] * stride)
        if batch.moves[index] >= 0:
            _do(world, workspace, batch.moves[index])
        verdict, row = goals.verdict(world), index * d.RESULTS
        batch.results[row + d.VERDICT], batch.results[row + d.ESTIMATE] = verdict, estimate(world, workspace, verdict)
        batch.results[row + d.FINGERPRINT], batch.results[row + d.NICHE] = _fingerprint(world, workspace), _niche(world)
        if len(batch.children):
            _save(world, batch.children, index * stride)
            for move in range(len(workspace.commands)):
                one = workspace.commands[move]
                is_legal = verdict == UNDECIDED and is_worthwhile(world, one.verb, one.subject, one.cell)
                batch.legal[index * len(workspace.commands) + move] = is_legal


def _do(world: State, workspace: Workspace, move: int) -> None:
    command, player = workspace.commands[move], world.now.player
    kind, cell, world.work.logged = command.subject, command.cell, 0
    if command.verb == SWITCH_ON:
        emit_rare(world, ev.ABILITY, 0, player, player, world.kind[player], EMPTY, 0, 0)
    elif command.verb == EQUIP:
        hand, strength = carried(world), world.traits[kind].strength
        emit_rare(world, ev.UNLOADED, ev.FROM_HOLD, player, player, world.kind[player], kind, hand, strength)
    elif command.verb == PUT:
        if len(world.season_ends):  # What is put has the strength of the turn to come.
            enter_season(world, world.now.turn + 1)
        emit_rare(world, ev.BORN, ev.PLACED, cell, cell, kind, kind, 0, world.traits[kind].strength)
    else:
        begin_turn(world, command.verb, command.subject)
        play_on(world)  # The log has room for any turn.


def _save(world: State, states: Array[int], start: int) -> None:
    """The world's memory, and then the line-up without its gaps, ending in NOWHERE."""
    for word in range(len(world.memory)):
        states[start + word] = world.memory[word]
    end = start + len(world.memory)
    for place in range(world.now.lined_up):
        states[end] = world.line[place]
        end += world.line[place] != NOWHERE
    states[end] = NOWHERE


def _load(world: State, states: Array[int], start: int) -> None:
    for word in range(len(world.memory)):
        world.memory[word] = states[start + word]
    line, count = start + len(world.memory), 0
    while states[line + count] != NOWHERE:
        world.line[count], world.place[states[line + count]] = states[line + count], count
        count += 1
    world.now.lined_up = count


def _mix(digest: int, number: int) -> int:
    digest = ((digest ^ number) * _MULTIPLIER + 1) & DIGEST_MASK
    return digest ^ (digest >> 29)


def _fingerprint(world: State, workspace: Workspace) -> int:
    """The same for two states of one turn whose futures are the same, however they came about."""
    turn, power = world.now.turn, world.power
    digest, inert = _mix(1, min(turns_into_ability(world, turn + 1), power.turns + power.locked)), 0
    for place in range(world.now.lined_up):
        cell = world.line[place]
        if cell != NOWHERE:
            body, relevant = world.body[cell], workspace.relevant[world.kind[cell]]
            own = _mix(
                _mix(2, cell << 24 | world.kind[cell] << 16 | body.strength),
                _times(relevant, body.born, body.fed, body.bred),
            )
            for index in range(len(world.owned)):
                word = world.owned[index]
                value = world.memory[word.start + cell * word.stride]
                own = _mix(own, max(value, turn) if word.is_deadline else value)
            if len(world.varied) and world.has_genes[world.kind[cell]]:  # Its own traits may mind any of its times.
                own = _mix(_mix_genes(own, world, world.genes, cell), _times(-1, body.born, body.fed, body.bred))
                relevant = 1
            digest, inert = (_mix(digest, own), inert) if relevant else (digest, inert ^ own)
    for cell in range(len(world.ground) if workspace.ground_changes else 0):
        digest = _mix(digest, world.ground[cell])
    return _mix(_mix(digest, inert), _off_the_board(world, workspace))


def _mix_genes(digest: int, world: State, genes: Array[int], row: int) -> int:
    for slot in range(len(world.varied)):
        digest = _mix(digest, genes[gene_at(world, row, slot)])
    return digest


def _times(relevant: int, born: int, fed: int, bred: int) -> int:
    digest = _mix(3, born if relevant & d.BY_AGE else 0)
    return _mix(_mix(digest, fed if relevant & d.BY_MEALS else 0), bred if relevant & d.BY_LITTERS else 0)


def _off_the_board(world: State, workspace: Workspace) -> int:
    digest = 4
    for hand in range(len(world.hands)):
        load = world.hands[hand]
        digest = _mix(digest, load.rest << 24 | load.kind << 16 | load.strength)
        digest = _mix(digest, _times(workspace.relevant[load.kind], load.age, load.unfed, load.unbred))
        if world.has_genes[load.kind]:
            digest = _mix(
                _mix_genes(digest, world, world.hand_genes, hand), _times(-1, load.age, load.unfed, load.unbred)
            )
    for kind in range(len(world.tally)):
        digest = _mix(digest, world.tally[kind].placed)
        if len(world.cargo):
            cargo = world.cargo[kind]
            digest = _mix(digest, cargo.delivered << 40 ^ cargo.spent << 20 ^ cargo.stowed)
        if len(world.rescue):
            digest = _mix(digest, max(world.rescue[kind].calls_until, world.now.turn))
    if len(world.vitals):
        digest = _mix(digest, world.vitals[0].hearts_lost)
    for clause in range(len(world.clauses)):
        if world.clauses[clause].kind in (SPARE, BREED):
            digest = _mix(digest, goals.progress(world, clause))
    if len(world.goal_progress):
        reached = world.goal_progress[0]
        digest = _mix(
            digest,
            reached.charges_used << 16 | reached.stage << 8 | reached.bonus << 2 | reached.has_failed,
        )
    return digest


def _niche(world: State) -> int:
    """A beam keeps some of each niche, so that it does not spend all its width on one idea."""
    carrying = world.hands[0].kind if len(world.hands) else EMPTY
    is_empowered = turns_into_ability(world, world.now.turn + 1) < world.power.turns + world.power.locked
    return ((world.now.edits * 2 + is_empowered) * 256 + carrying) * len(world.kind) + world.now.player
