#!/usr/bin/env bash
# The tests again, under ASan and UBSan. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

build_sanitized "lifesim lifesim-tests"
exec ctest --test-dir "$root/build-sanitized" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
