#!/usr/bin/env bash
# What only whole processes can show: threads, ranks, checkpoints, each study's cost, memory and start-up.
# Each ratio is the mean of pairs run back to back, with its 95% interval: bench/whole-runs.sh [PAIRS]
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/setup.sh"

pairs=${1:-20}
install_packages "${build_packages[@]}" libopenmpi-dev openmpi-bin time
build build "lifesim lifesim-mpi" -DCMAKE_BUILD_TYPE=Release
lifesim=$root/build/lifesim
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Games a second, summed over the results on standard input.
total_speed() { awk '/"games_per_second"/ { total += $2 } END { print total }'; }
speed() { "$lifesim" "$@" --json | total_speed; }

two_threads() { speed simulate --games 1M --threads 2; }
two_processes() {
  "$lifesim" simulate --games 500k --threads 1 --json >first.json &
  "$lifesim" simulate --games 500k --threads 1 --json >second.json
  wait
  cat first.json second.json | total_speed
}
two_ranks() {
  mpirun -n 2 --bind-to none --oversubscribe --allow-run-as-root "$lifesim-mpi" simulate --games 1M --threads 1 --json |
    total_speed
}
with_checkpoint() {
  rm -f progress
  speed simulate --games 1M --threads 2 --checkpoint progress
}

one_thread() { speed simulate --games 500k --threads 1; }
comparing() { speed compare --a college --b career --games 250k --threads 1; }
ranking() { speed tournament --strategies college,career,college,career,college --players 4 --games 500k --threads 1; }
sweeping() { speed sweep --vary rules.start_cash=100..1000:100 --games 50k --threads 1; }
checking() {
  echo '{"format": 1, "checks": [{"simulate": {"games": "500k", "lineup": "college,college,college,college"},
    "metric": "players.0.win_share", "within": [0.25, 1]}]}' >checks.json
  { "$lifesim" check checks.json --threads 1 --json || (($? == 3)); } | total_speed
}

ratio() {
  local pair
  for ((pair = 0; pair < pairs; ++pair)); do echo "$("$2") $("$3")"; done |
    awk -v label="$1" '{ r = $1 / $2; sum += r; squares += r * r }
      END { mean = sum / NR; t = 1.96 + 2.5 / (NR - 1) + 3 / (NR - 1) ^ 2  # near enough to Student
            printf "%-52s %.3f ±%.3f\n", label, mean, t * sqrt((squares - sum * mean) / (NR - 1) / NR) }'
}

ratio "Throughput: two threads / two processes" two_threads two_processes
ratio "Throughput: two ranks / two threads" two_ranks two_threads
ratio "Throughput: with a checkpoint / without" with_checkpoint two_threads
ratio "Cost of a game: compare / simulate" one_thread comparing
ratio "Cost of a game: tournament / simulate" one_thread ranking
ratio "Cost of a game: sweep / simulate" one_thread sweeping
ratio "Cost of a game: check / simulate" one_thread checking
for games in 1M 100M; do
  /usr/bin/time -f "Peak memory at $games games: %M KB" "$lifesim" simulate --games "$games" >/dev/null
done
start=$EPOCHREALTIME
for _ in {1..100}; do "$lifesim" simulate --games 100 >/dev/null; done
awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "A whole run of 100 games: %.1f ms\n", (end - start) * 10 }'
