#!/usr/bin/env bash
# Makes the audits in results/ again, and the README's picture.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages python3 chromium fonts-dejavu-core
build_program
cd "$root/results"
for edition in spongebob classic trouble life-1977 life-2013; do
  "$root/build/lifesim" audit --edition "$edition" --out "$edition.html" --out "$edition.md" --out "$edition.json" >/dev/null
done
PYTHONPATH=$root/tests/pages python3 -B -c '
from browser import Browser
with Browser() as browser:
    browser.open("classic.html", width=900).screenshot("classic.png", around="#section-11")'
