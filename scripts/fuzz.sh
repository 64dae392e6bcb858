#!/usr/bin/env bash
# Fuzzes each reader from a fixed seed: scripts/fuzz.sh [SECONDS [READER...]]
# Without SECONDS each gets a short, fixed number of inputs. What it finds is kept in build-sanitized/fuzz/.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

length=${1:+-max_total_time=$1}
readers=("${@:2}")
((${#readers[@]} > 0)) ||
  readers=(edition sheet workbook workbook-xml strategy expression effect position check result checkpoint)
build_sanitized lifesim-fuzz

fuzz() {
  local work=$root/build-sanitized/fuzz/$1
  mkdir -p "$work/corpus"
  case $1 in
    edition) cp "$root"/engine/editions/*.json "$root/tests/stored/edition.json" "$work/corpus" ;;
    workbook) cp "$root"/tests/stored/workbooks/* "$work/corpus" ;;
    result) cp "$root"/tests/stored/results/* "$work/corpus" ;;
    checkpoint)
      cp "$root/tests/stored/checkpoint.txt" "$work/corpus"
      sed -n 4p "$root/tests/stored/checkpoint.txt" | tr -d '\n' >"$work/corpus/tally"
      ;;
    *) cp "$root/tests/fuzz/seeds/$1"/* "$work/corpus" ;;
  esac
  # Leaks are looked for once, at the end. A search after each input that fills a cache would take much of the time.
  if LIFESIM_FUZZ_READER=$1 "$root/build-sanitized/lifesim-fuzz" -seed=1 "${length:--runs=500}" -timeout=60 -detect_leaks=0 \
    -dict="$root/tests/fuzz/words.dict" -artifact_prefix="$work/" "$work/corpus" >"$work/log" 2>&1; then
    echo "$1: $(grep '^Done' "$work/log")"
  else
    tail -n 40 "$work/log" >&2
    give_up "fuzzing the $1 reader found a fault. The input is in $work"
  fi
}
export -f fuzz give_up say
export root length
# shellcheck disable=SC2016
printf '%s\n' "${readers[@]}" | xargs -P "$(nproc)" -I READER bash -c 'fuzz "$1"' _ READER
