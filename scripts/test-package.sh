#!/usr/bin/env bash
# Tries each way to get lifesim, away from this checkout: the .deb, find_package, and FetchContent on a git URL.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages "${build_packages[@]}" python3 "${packaging_packages[@]}"
build build package
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/empty"
cd "$work/empty"

expect() { grep -q -- "$1" || give_up "expected '$1' from $2"; }

build_example() {
  local folder=$1
  shift
  { cmake -S "$work/example" -B "$folder" -G Ninja "$@" && cmake --build "$folder" --parallel "$(nproc)"; } \
    >"$work/log" 2>&1 || build_failed "$work/log"
}
cp -r "$root/examples/own_strategy" "$work/example"

deb=$(find "$root/build" -maxdepth 1 -name 'lifesim_*.deb' | sort -V | tail -n 1)
depends=$(dpkg-deb --field "$deb" Depends)
expect libtbb "the package's dependencies" <<<"$depends"
[[ $depends != *mpi* ]] || give_up "the package depends on MPI: $depends"
dpkg-deb --extract "$deb" "$work/deb"
expect '^.SS .*simulate' "the manual page" < <(gzip -dc "$work/deb/usr/share/man/man1/lifesim.1.gz")
expect '100,000 games' "the packaged program" <<<"$("$work/deb/usr/bin/lifesim" simulate --games 100k)"
echo "the .deb runs"

expect "^lifesim ($(dpkg-deb --field "$deb" Version))" "cmake/deb/changelog" <"$root/cmake/deb/changelog"
# The project has yet to choose a licence and a maintainer's address.
undecided=no-copyright-file,malformed-contact,bogus-mail-host-in-debian-changelog
lintian --allow-root --fail-on error,warning --suppress-tags "$undecided" "$deb" ||
  give_up "lintian found faults in the package"
echo "lintian passes it"

build_example "$work/found" -DCMAKE_PREFIX_PATH="$work/deb/usr"
found=$("$work/found/own_strategy")
expect 'daring wins' "the example, through find_package" <<<"$found"
echo "find_package works"

# The source goes before the example runs.
git clone -q "$root" "$work/clone"
git -C "$work/clone" branch -q tried
build_example "$work/fetched" -DLIFESIM_GIT_URL="file://$work/clone" -DLIFESIM_GIT_TAG=tried -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_CXX_COMPILER_LAUNCHER="$root/scripts/reuse-objects.py"
rm -rf "$work/clone" "$work/fetched/_deps/lifesim-src"
[[ $("$work/fetched/own_strategy") == "$found" ]] || give_up "the fetched library played other games than the packaged one"
echo "FetchContent works"
