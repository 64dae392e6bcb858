"""Games for two that are small enough to solve exactly. Each player makes a few bets, and the richer one wins."""

import functools
from fractions import Fraction


class Bets:
    """`bets` has, for each round, each option's equally likely prizes."""

    def __init__(self, bets):
        self.bets = bets

    def first_seat_wins(self, first, second):
        """A player is a function from (seat, round, cash, rival's cash) to an option, or None for perfect play."""

        @functools.cache
        def value(turn, cash):
            if turn == 2 * len(self.bets):
                return Fraction(1 + (cash[0] > cash[1]) - (cash[0] < cash[1]), 2)
            number, seat = divmod(turn, 2)
            values = [
                sum(value(turn + 1, (cash[0] + prize * (1 - seat), cash[1] + prize * seat)) for prize in prizes)
                / len(prizes)
                for prizes in self.bets[number]
            ]
            player = (first, second)[seat]
            if player is None:
                return (max, min)[seat](values)
            return values[player(seat, number, cash[seat], cash[1 - seat])]

        return value(0, (0, 0))

    def share(self, player, rival):
        return float(self.first_seat_wins(player, rival) + 1 - self.first_seat_wins(rival, player)) / 2

    def facts(self, seat, number, cash, rival):
        """Those that do not depend on the board."""
        return {
            "cash": cash, "worth": cash, "best_rival.worth": rival, "rank": 1 + (rival > cash), "seat": seat + 1,
            "players": 2, "rivals_working": 1, "number": 1, "retired": 0, "college": 0, "pay_days_ahead": 0,
        }

    def player(self, strategy):
        """Works the strategy's rule out in Python, where learned rules mean the same once the names have no dots."""
        rule = strategy["decide"][self.decision].replace("best_rival.", "best_rival_").replace("branch.", "branch_")

        def choose(seat, number, cash, rival):
            scores = []
            for option in range(len(self.bets[number])):
                facts = self.facts(seat, number, cash, rival) | self.facts_of_option(number, option)
                scores.append(eval(rule, {name.replace(".", "_"): value for name, value in facts.items()}))
            return scores.index(max(scores))

        return choose

    @staticmethod
    def payout(prizes):
        branches = " : ".join(f"n == {place + 1} ? {prize}" for place, prize in enumerate(prizes))
        return f"let n = roll({len(prizes)}); collect {branches} : 0"

    def edition(self):
        board = [{"id": "go", "kind": "start"}, *self.board(), {"id": "end", "kind": "retire"}]
        rules = {"max_players": 2, "spinner": 1, "start_cash": 0}
        return {"format": 1, "game": "track", "name": "bets", "rules": rules, "board": board}


class OwnBets(Bets):
    """Each bet is a decision of the edition's own."""

    decision = "bet"
    NAMES = ("safe", "even", "wild")

    def board(self):
        for number, options in enumerate(self.bets):
            choices = " ".join(f"{name} {{ {self.payout(prizes)} }}" for name, prizes in zip(self.NAMES, options))
            yield {"id": f"bet-{number}", "kind": "plain", "effect": f"choose bet {{ {choices} }}"}

    def facts_of_option(self, number, option):
        left = len(self.bets) - number
        return {"spaces_ahead": left, "spaces_to_go": left} | {
            name: place == option for place, name in enumerate(self.NAMES)
        }


class ForkedBets(Bets):
    """Each bet is a fork with two branches, which join again at the next."""

    decision = "fork"

    def board(self):
        for number, options in enumerate(self.bets):
            after = [f"fork-{number + 1}" if number + 1 < len(self.bets) else "end"]
            yield {"id": f"fork-{number}", "kind": "plain", "next": [f"bet-{number}-{place}" for place in (0, 1)]}
            for place, prizes in enumerate(options):
                yield {"id": f"bet-{number}-{place}", "kind": "plain", "effect": self.payout(prizes), "next": after}

    def facts_of_option(self, number, option):
        left, row = 2 * (len(self.bets) - number), 2 + 3 * number
        return {
            "spaces_ahead": left, "spaces_to_go": left, "row": row, "branch.row": row + 1 + option, "steps_left": 1,
            "branch.spaces": left, "branch.pay_days": 0,
        }
