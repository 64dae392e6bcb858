#!/usr/bin/env bash
# Runs the formatter's check and the linters over all the code, tests included.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
cd "$root"

install_packages "${build_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"

files() { git ls-files --cached --others --exclude-standard "$@"; }
files '*.h' '*.cpp' | xargs clang-format-19 --dry-run --Werror
files '*.sh' .ci/run | xargs shellcheck --external-sources
files '*.py' | xargs flake8 --max-line-length 120
mypy --no-error-summary
scripts/check-layout.py
tsc -p web
command -v npm >/dev/null || install_packages npm
(cd web && npm ci --silent && npx --no-install eslint . && npx --no-install prettier --check '**/*.js' '**/*.mjs')

# Most of clang-tidy's time goes on the libraries' headers, so the sources go in a few large batches.
batches=$(mktemp -d)
trap 'rm -rf "$batches"' EXIT
batch() {
  local name=$1
  shift
  files "$@" | sed "s|.*|#include \"$root/&\"|" >"$batches/$name.cpp"
}
alone=('*main.cpp' 'sim/cli/mains/*.cpp' 'sim/lanes/targets/*.cpp' 'sim/run/browser/*.cpp')
not_alone=("${alone[@]/#/:!}")
batch sources '*.cpp' ':!tests' ':!bench' "${not_alone[@]}"
batch tests 'tests/*.cpp' 'bench/*.cpp' "${not_alone[@]}"

python_headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
read -ra mpi_flags <<<"$(mpicxx --showme:compile)"
{ find "$batches" -name '*.cpp' && files "${alone[@]}"; } |
  xargs -I FILE -P "$(nproc)" clang-tidy-19 --config-file .clang-tidy --quiet FILE -- -std=c++20 -O1 -w -I "$root" \
    -I "$root/sim/api/include" "${mpi_flags[@]}" -DOMPI_SKIP_MPICXX -DLIFESIM_VERSION='""' -DLIFESIM_SOURCE_DIR='""' -DLIFESIM_BENCH_DIR='""' \
    -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS -isystem "$python_headers" -isystem /usr/include/eigen3
say "the linters found nothing"
