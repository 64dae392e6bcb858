#!/usr/bin/env bash
# Learns each edition's master and playbook again, into the folder that you name. It takes half an hour on two cores.
# The built-in ones never change, so a better result needs a new name in strategies/library/.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

(($# == 1)) || give_up "name a folder to write to"
build_program
lifesim=$root/build/lifesim

# learn EDITION OPTION...
learn() { "$lifesim" learn --edition "$@" --to "$1/master.json"; }

mkdir -p "$1"/{spongebob,classic,trouble,life-1977,life-2013}
cd "$1"
learn spongebob --from expert --also-against expert --games 60M
learn trouble --from expert --games 36M
learn life-1977 --from standard --games 16M
learn life-2013 --from standard --games 12M

# Classic's rules must be short enough to cost under three times expert's. So those that gain little for their length give
# way to expert's, and two are then learned further by themselves.
learn classic --from expert --also-against expert --games 180M
mv classic/master.json first.json
cat >draft.json <<'DRAFT'
{"format": 1, "game": "classic", "extends": "first.json", "decide": {
  "salary": "card.salary",
  "fork": "branch.pay_days*salary + (branch.money*0.0901 - branch.tiles*mean_tile*0.0909 + branch.spaces*34500) + (landing.money*1.42 + landing.tiles*mean_tile*1.08 + landing.stock*190000) + (branch.trades/5 + landing.trades)*max(0, best_rival.salary - salary)*pay_days_ahead*0.446"
}}
DRAFT
learn classic --from draft.json --also-against expert --only steal_tile --players 3..6 --games 20M
mv classic/master.json second.json
learn classic --from 'second.json:job_swap=card.salary*pay_days_ahead+card.fees_ahead' --only fork --players 2,4 --games 2M
sed -i '/"description"/s/: .*/: "Learned on classic by self-play and against expert at every size of table, starting from expert",/' classic/master.json
rm first.json draft.json second.json

# explain EDITION RIVAL GAMES
explain() {
  "$lifesim" explain master --edition "$1" --against "$2" --games "$3" --players 2..4 --to "$1/playbook.json" \
    --out "how-to-win-$1.md"
}

explain spongebob expert 20M
explain classic expert 30M
explain trouble expert 5M
explain life-1977 standard 3M
explain life-2013 standard 3M
