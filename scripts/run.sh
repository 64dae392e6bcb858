#!/usr/bin/env bash
# Installs what is missing, builds, and runs lifesim with these arguments.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

build_program
exec "$root/build/lifesim" "$@"
