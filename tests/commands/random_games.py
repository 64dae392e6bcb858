"""Small random editions for two, with forks that depend on one another, decisions and decks, and their exact answers.

Both players take one space a turn. Each stage offers ways, and a way pays `base + rate * keys` and then gives keys.
A roll of 1 to NOISE is added at the end.
"""

import functools
import random
from typing import NamedTuple

NOISE = 1000
COPIES = 20


class Way(NamedTuple):
    base: int
    rate: int
    keys: int

    def effect(self):
        return f"collect {self.base} + {self.rate} * keys; keys += {self.keys}"


def wins_by(lead):
    """The chance that a lead survives both rolls. A tie counts half."""
    behind = max(0, NOISE - abs(lead)) ** 2 / (2 * NOISE**2)
    return 1 - behind if lead > 0 else behind


class RandomGame:
    def __init__(self, seed):
        luck = random.Random(seed)
        kinds = ["fork", "fork", luck.choice(["decision", "deck"]), luck.choice(["fork", "decision", "deck"])]
        luck.shuffle(kinds)

        def way(stage):
            gives_keys = stage < 3 and luck.random() < 0.4
            rate = luck.randrange(60, 330) if stage > 0 and luck.random() < 0.5 else 0
            return Way(luck.randrange(0, 170) + (0 if gives_keys or rate else 90), rate, int(gives_keys))

        self.stages = [(kind, [way(stage) for _ in range(luck.choice((2, 2, 3)))]) for stage, kind in enumerate(kinds)]
        self.value = functools.cache(self.value)

    def edition(self):
        board, decks = [{"id": "go", "kind": "start"}], {}
        for stage, (kind, ways) in enumerate(self.stages):
            space = {"id": f"s{stage}", "kind": "plain"}
            board.append(space)
            named = {f"w{stage}{index}": way.effect() for index, way in enumerate(ways)}
            if kind == "fork":
                space["next"] = list(named)
                board += [{"id": n, "kind": "plain", "effect": e, "next": f"s{stage + 1}"} for n, e in named.items()]
            elif kind == "decision":
                space["effect"] = f"choose s{stage} {{ " + " ".join(f"{n} {{ {e} }}" for n, e in named.items()) + " }"
            else:
                space["effect"] = f"draw s{stage}"
                decks[f"s{stage}"] = [{"id": n, "effect": e, "count": COPIES} for n, e in named.items()]
        board += [{"id": "s4", "kind": "plain", "effect": f"collect roll({NOISE})"}, {"id": "end", "kind": "retire"}]
        rules = {"max_players": 2, "spinner": 1, "start_cash": 0}
        return {"format": 1, "game": "track", "rules": rules, "counters": {"keys": 0}, "board": board, "decks": decks}

    def value(self, turn, lead, keys, drawn, forced):
        """The first seat's chance. Both play perfectly, unaware that `forced`, a (seat, stage, way), will happen."""
        stage, seat = divmod(turn, 2)
        if stage == len(self.stages):
            return wins_by(lead)
        kind, ways = self.stages[stage]

        def after(index, experiment):
            way = ways[index]
            held = tuple(count + way.keys * (owner == seat) for owner, count in enumerate(keys))
            gain = (way.base + way.rate * keys[seat]) * (1 - 2 * seat)
            return self.value(turn + 1, lead + gain, held, index if kind == "deck" and seat == 0 else None, experiment)

        if forced and forced[:2] == (seat, stage):
            return after(forced[2], forced)
        if kind != "deck":
            return after((max, min)[seat](range(len(ways)), key=lambda index: after(index, None)), forced)
        missing = forced[2] if forced and forced[:2] == (1, stage) else drawn
        copies = [COPIES - (index == missing) for index in range(len(ways))]
        return sum(count * after(index, forced) for index, count in enumerate(copies)) / sum(copies)

    def first_seat(self, forced=None):
        return self.value(0, 0, (0, 0), None, forced)

    def share(self, stage, way):
        """Of a player who is made to take that way, in either seat."""
        return (self.first_seat((0, stage, way)) + 1 - self.first_seat((1, stage, way))) / 2

    def widest_gap(self, kind):
        stages = [(stage, ways) for stage, (its_kind, ways) in enumerate(self.stages) if its_kind == kind]
        shares = [[self.share(stage, way) for way in range(len(ways))] for stage, ways in stages]
        return max((max(each) - min(each) for each in shares), default=0)
