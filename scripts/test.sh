#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest, as in: scripts/test.sh -R engine
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
build build all -DLIFESIM_TESTS=ON -DLIFESIM_BENCH=ON "${python_settings[@]}"
exec ctest --test-dir "$root/build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
