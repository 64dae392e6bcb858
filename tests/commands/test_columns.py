"""--columns: each row agrees with the game's replay, and the rows add up to the run's results."""

import csv
from collections import Counter

from support import GAMES, SANITIZED, CommandTest

EDITIONS = (*GAMES, "life-1977", "life-2013")
USUAL = ["game", "seat", "strategy", "score", "win_share"]
FEW = 24 if SANITIZED else 600
COUNTED = {"loan": "loans", "tile": "tiles", "Millionaire Estates tile": "tiles", "child": "children", "peg": "pegs"}

# Each player stops at the kiosk, spins again and retires, all in one turn.
KIOSK = {
    "format": 1,
    "game": "track",
    "rules": {"max_players": 3, "spinner": 2, "start_cash": 100},
    "counters": {"stamps": 5, "margin": 3},
    "shared": {"visits": 0},
    "kinds": {"kiosk": {"stop": True, "effect": "stamps += 2; visits += 1; take badges; collect 10 * visits"}},
    "board": [{"id": "go", "kind": "start"}, {"id": "kiosk", "kind": "kiosk"}, {"id": "end", "kind": "retire"}],
    "decks": {"badges": [{"id": "=gold, new", "count": 3}]},
}


def money_column(source):
    return "money." + source.replace(": ", ".").replace(" ", "_")


def told_of(events, seat):
    """The cells of one seat's row, as far as the events give them."""
    sums, cards, retired = Counter(), {}, False
    for event in (event for event in events if event["seat"] == seat):
        kind = event["event"]
        retired |= event["text"] == "retires"
        if kind == "turn":
            sums["working_turns"] += not retired
        elif kind in ("money", "count"):
            sums[money_column(event["source"])] += event["amount"]
        elif kind == "gain" and not (event["item"] == "loan" and event["amount"] < 0):
            sums[COUNTED[event["item"]]] += event["amount"]
        elif kind == "decision":
            sums["took." + event["decision"]] += 1
        elif kind == "hold":
            cards.setdefault("first." + event["deck"], event["card"])
            cards["last." + event["deck"]] = event["card"]
    return {name: total for name, total in sums.items() if total != 0}, cards


class Columns(CommandTest):
    def rows(self, name="g.csv"):
        return list(csv.DictReader(self.read(name).removeprefix("\ufeff").splitlines()))

    def played(self, words, columns="all"):
        results = self.results(words, "--games-out", "g.csv", "--columns", columns)
        return results, self.rows()

    def assert_mean(self, rows, column, estimate):
        self.assertAlmostEqual(sum(float(row[column]) for row in rows) / len(rows), estimate["value"], msg=column)

    def assert_is_replay(self, rows, replay, counters=()):
        scores = [seat["score"] for seat in replay["seats"]]
        for index, (row, seat) in enumerate(zip(rows, replay["seats"], strict=True)):
            whole = {**seat, **{key: replay[key] for key in ("game", "turns", "moves", "unfinished")}}
            self.assertEqual(row["strategy"], whole.pop("strategy"))
            self.assertEqual({key: float(row[key]) for key in whole}, whole)
            self.assertEqual(int(row["margin"]), seat["score"] - max(scores[:index] + scores[index + 1:]))
            places = [(other["win_share"], other["score"]) for other in replay["seats"]]
            self.assertEqual(int(row["rank"]), 1 + sum(place > places[index] for place in places))
            sums, cards = told_of(replay["events"], index + 1)
            self.assertEqual({k: v for k, v in row.items() if k.startswith(("first.", "last.")) and v}, cards)
            written = Counter()
            for name, value in row.items():
                if name.startswith("took."):
                    written[".".join(name.split(".")[:2])] += int(value)
                elif name.startswith("money.") or name in {"working_turns", *COUNTED.values()} - set(counters):
                    written[name] = int(value)
            self.assertEqual({name: total for name, total in written.items() if total != 0}, sums)

    def test_rows_agree_with_replay_in_every_edition(self):
        for edition in EDITIONS:
            words = f"--edition {edition} --lineup random,random,random --seed 5"
            counters = self.edition(edition).get("counters", {})
            rows = self.played(f"simulate {words} --games 24")[1]
            for game in range(0, 24, 23 if SANITIZED else 4):
                replay = self.results(f"replay {words} --game {game}")
                self.assert_is_replay(rows[3 * game:3 * game + 3], replay, counters)
                for row in rows[3 * game:3 * game + 3]:
                    ends = {e["counter"]: e["value"] for e in replay["events"]
                            if e["event"] == "set" and e["seat"] == int(row["seat"])}
                    for name, start in counters.items():
                        self.assertEqual(int(row.get("counter." + name, row.get(name))), ends.get(name, start))

    def test_rows_add_up_to_the_results_in_every_edition(self):
        for edition in EDITIONS:
            results, rows = self.played(f"simulate --edition {edition} --lineup random,random --games {FEW} --detail")
            for row in rows:
                self.assertEqual(sum(int(v) for k, v in row.items() if k.startswith("money.")), int(row["score"]))
            for key in ("turns", "moves"):
                self.assert_mean(rows, key, results[key])
            for index, player in enumerate(results["players"]):
                own = [row for row in rows if row["player"] == str(index)]
                for key in ("score", "win_share"):
                    self.assert_mean(own, key, player[key])
                    self.assert_mean(rows[index::2], key, results["seats"][index][key])
                for source in results["detail"]["money"]:
                    name = money_column(source["source"])
                    self.assertEqual(sum(int(row[name]) for row in own), source["players"][index]["total"], name)
                for option in results["detail"]["options"]:
                    name = f"took.{option['decision']}.{option['option']}".replace(" ", "_")
                    times = option["players"][index]
                    self.assert_mean(own, name, {"value": times["offered"]["value"] * (times["taken"]["value"] or 0)})

    def test_the_file_is_the_same_on_either_engine_and_any_threads_and_with_detail(self):
        for edition in EDITIONS:
            words = f"simulate --edition {edition} --lineup random,random,random --games {2 * FEW + 1} --columns all"
            files = {
                self.lifesim(f"{words} --games-out - {more}").stdout
                for more in ("--engine scalar --threads 1", "--threads 1", "--threads 3", "--threads 2 --detail")
            }
            self.assertEqual(len(files), 1, edition)

    def test_the_standing_half_way_is_the_one_that_the_biggest_comeback_is_from(self):
        for edition in GAMES:
            results, rows = self.played(f"simulate --edition {edition} --lineup random,random --games 200", "halfway")
            deficits = {}
            for pair in zip(rows[::2], rows[1::2]):
                for row, rival in (pair, pair[::-1]):
                    if not row["halfway.standing"]:
                        continue
                    behind = int(rival["halfway.standing"]) - int(row["halfway.standing"])
                    self.assertEqual(int(row["halfway.rank"]), 1 + (behind > 0))
                    if row["win_share"] == "1":
                        deficits[int(row["game"])] = behind
            self.assertEqual(deficits[results["notable_games"]["biggest_comeback"]["game"]], max(deficits.values()))

    def test_the_route_is_the_one_that_the_strategy_takes(self):
        for edition in ("spongebob", "classic"):
            rows = self.played(f"simulate --edition {edition} --lineup college,career,career --games 12", "route")[1]
            self.assertEqual([row["route"] for row in rows], [row["strategy"] for row in rows])

    def test_own_counters_and_cards_follow_from_the_rules(self):
        rows = self.played(f"simulate --edition {self.write('k.json', KIOSK)} --lineup random,random --games 2")[1]
        names = ("seat", "score", "rank", "margin", "stamps", "counter.margin", "visits", "working_turns")
        self.assertEqual(
            [[int(row[name]) for name in names] for row in rows],
            2 * [[1, 110, 2, -10, 7, 3, 2, 1], [2, 120, 1, 10, 7, 3, 2, 1]],
        )
        self.assertEqual({row["first.badges"] for row in rows}, {"'=gold, new"})

    def test_what_a_game_lacks_is_an_empty_cell(self):
        alone = self.played("simulate --lineup college --games 1", "margin")[1]
        self.assertEqual(alone[0]["margin"], "")
        short = self.played("simulate --edition trouble --set rules.max_turns=4 --games 1")[1]
        self.assertEqual({(row["halfway.standing"], row["halfway.rank"], row["unfinished"]) for row in short},
                         {("", "", "1")})

    def test_columns_follow_the_usual_five_in_the_order_asked_and_only_once(self):
        rows = self.played("simulate --edition classic --games 1", "turns,first.salary,score,loans,halfway,turns")[1]
        self.assertEqual(list(rows[0]), [*USUAL, "turns", "first.salary", "loans", "halfway.standing", "halfway.rank"])

    def test_an_unknown_column_lists_the_valid_ones_and_writes_nothing(self):
        names = list(self.played("simulate --edition classic --games 1")[1][0])[len(USUAL):]
        self.refused("simulate --edition classic --games-out new.csv --columns frist.salary", "frist.salary", *names)
        self.refused("simulate --edition trouble --games-out new.csv --columns route", "'route'", "pegs")
        self.refused("simulate --games-out new.csv --columns turns,,rank", "--columns")
        self.assertFalse((self.folder / "new.csv").exists())
        self.refused("simulate --columns all", "--games-out")

    def test_a_comparison_has_both_sides_of_each_game(self):
        results, rows = self.played(f"compare --a college --b career --against random --games {FEW} --out r.json")
        self.assertEqual(
            [(int(row["game"]), row["side"], int(row["seat"])) for row in rows],
            [(game, side, seat) for game in range(FEW) for side in "AB" for seat in (1, 2)],
        )
        for arm, side in enumerate("AB"):
            own = [row for row in rows if (row["side"], row["player"]) == (side, "0")]
            for key in ("win_share", "score"):
                self.assert_mean(own, key, results[side.lower()][key])
            game = [row for row in rows if (row["game"], row["side"]) == ("7", side)]
            self.assert_is_replay(game, self.results(f"replay r.json --game 7 --arm {arm}"))

    def test_a_column_that_one_side_lacks_is_empty_there(self):
        self.write("v.json", {"format": 1, "extends": "classic", "counters": {"stamps": 3}})
        rows = self.played("compare --edition classic --a college --edition-b v.json --games 4", "stamps")[1]
        self.assertEqual({(row["side"], row["stamps"]) for row in rows}, {("A", ""), ("B", "3")})

    def test_a_sweep_gives_its_points_in_order(self):
        words = "sweep --lineup college,career --vary rules.start_cash=0..3400:100 --vary players.0.raffle=yes,no"
        results, rows = self.played(f"{words} --games 6 --threads 3 --out r.json")
        self.assertEqual(
            [(int(row["point"]), int(row["game"])) for row in rows[::2]],
            [(point, game) for point in range(70) for game in range(6)],
        )
        for index, point in enumerate(results["points"]):
            own = [row for row in rows if (row["point"], row["player"]) == (str(index), "0")]
            self.assert_mean(own, "score", point["players"][0]["score"])
            values = {(row["rules.start_cash"], row["money.start_cash"], row["players.0.raffle"]) for row in own}
            self.assertEqual(values, {(str(index % 35 * 100), str(index % 35 * 100), ("yes", "no")[index // 35])})
        self.assert_is_replay(rows[-2:], self.results("replay r.json --game 5 --arm 69"))

    def test_a_sweep_of_players_has_the_rows_of_each_table(self):
        rows = self.played("sweep --edition classic --lineup college,career --vary players=1..3 --games 6", "margin")[1]
        self.assertEqual(Counter(row["players"] for row in rows), {"1": 6, "2": 12, "3": 18})
        self.assertEqual({row["players"] for row in rows if row["margin"] == ""}, {"1"})

    def test_the_games_that_only_a_metric_needs_are_not_rows(self):
        for words in ("compare --a college --b career --against career",
                      "sweep --lineup college,career --vary rules.start_cash=0,100"):
            plain = self.played(f"{words} --games 24")[1]
            for metric in ("turns", "turns_per_player", "cards.pet.spread"):
                self.assertEqual(self.played(f"{words} --games 24 --metric {metric}")[1], plain)

    def test_a_sweep_of_boards_numbers_them_from_the_edition_itself(self):
        results, rows = self.played("sweep --lineup college,career --boards 2 --games 24")
        for board, estimate in enumerate([results["edition"], *results["boards"]]):
            own = [row for row in rows if (row["board"], row["player"]) == (str(board), "0")]
            self.assert_mean(own, "win_share", estimate)

    def test_shards_hold_the_rows_of_the_whole_run(self):
        words = "simulate --edition classic --games 50"
        whole = self.played(words)[1]
        parts = [self.played(f"{words} --shard {part}/3 --out part.json")[1] for part in (1, 2, 3)]
        self.assertEqual(sum(parts, []), whole)

    def test_a_run_to_a_precision_writes_the_games_that_it_counts(self):
        results, rows = self.played("simulate --lineup college,career --precision 5%", "rank")
        self.assertEqual(len(rows), 2 * results["games"])
