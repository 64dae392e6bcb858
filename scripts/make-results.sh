#!/usr/bin/env bash
# Makes the audits in results/ again, and the README's picture.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages python3-selenium chromium-driver fonts-dejavu-core
build_program
cd "$root/results"
for edition in spongebob classic trouble life-1977 life-2013; do
  "$root/build/lifesim" audit --edition "$edition" --out "$edition.html" --out "$edition.md" --out "$edition.json" >/dev/null
done
PYTHONPATH=$root/tests/pages:$root/tests/commands "$python" -B "$root/bench/page_waits.py" Picture

# Classic, tuned for its goals, and checked on another seed.
lifesim=$root/build/lifesim
"$lifesim" tune --edition classic --goals goals.json --to classic-fair.json --out classic-fair-tuning.md \
  --vary 'board.*.amount' --vary rules.speeding_fine=0..30000 --vary rules.house_resale_percent=0..100 \
  --vary rules.college_loans=0..6 --vary rules.spinner=8..14 >/dev/null
"$lifesim" check goals.json --edition classic-fair.json --seed 2
"$lifesim" audit --edition classic-fair.json --baseline classic --out classic-fair-audit.html --out classic-fair-audit.md >/dev/null
