#!/usr/bin/env bash
# Builds build/lifesim.html, and tests it from disk. With LIFESIM_BROWSER=firefox, geckodriver must be on PATH.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages python3-selenium chromium-driver fonts-dejavu-core
build_program
"$root/scripts/web.sh"
cd "$root/tests/web"
XDG_CACHE_HOME=$root/build/tests/cache PYTHONPATH=$root/tests/commands:$root/tests/pages exec "$python" -B -m unittest "$@"
