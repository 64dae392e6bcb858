#!/usr/bin/env bash
# Runs the formatter's check and the linters over all the code, tests included.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
cd "$root"

install_packages "${build_packages[@]}" "${test_packages[@]}" git clang-format-19 clang-tidy-19 shellcheck flake8
build build lifesim -DLIFESIM_TESTS=ON -DLIFESIM_BENCH=ON

files() { git ls-files -z --cached --others --exclude-standard "$@"; }
files '*.h' '*.cpp' | xargs -0 clang-format-19 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
files '*.py' | xargs -0 flake8 --max-line-length 120

# By batch, as the compiler sees them, so that each large header is parsed once.
python3 -c 'import json, sys
for entry in json.load(sys.stdin): print(entry["file"], end="\0")' <build/compile_commands.json |
  xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p build --config-file .clang-tidy --quiet --extra-arg=-w
say "the linters found nothing"
