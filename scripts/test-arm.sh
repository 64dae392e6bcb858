#!/usr/bin/env bash
# Builds the tests for 64-bit ARM, and runs those of both engines under qemu-user. Arguments go to doctest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages "${build_packages[@]}" python3 g++-aarch64-linux-gnu qemu-user
folder=$root/build-arm
libraries=$folder/libraries

# ARM's libraries are unpacked here, so that the system's own stay as they are.
if [[ ! -d $libraries ]]; then
  mkdir -p "$folder"/apt/{lists,archives}/partial
  touch "$folder/apt/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$folder/apt"
    -o "Dir::State::status=$folder/apt/status" -o "Dir::Cache=$folder/apt")
  mapfile -t packages < <(printf '%s\n' "${build_packages[@]}" librapidcheck-dev doctest-dev | grep -- -dev)
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends "${packages[@]}"
  for package in "$folder"/apt/archives/*.deb; do dpkg-deb -x "$package" "$libraries.part"; done
  mv "$libraries.part" "$libraries"
fi

paths=$libraries/usr/lib/aarch64-linux-gnu:$libraries/lib/aarch64-linux-gnu
export PKG_CONFIG_LIBDIR=$libraries/usr/lib/aarch64-linux-gnu/pkgconfig PKG_CONFIG_SYSROOT_DIR=$libraries
cmake -S "$root" -B "$folder" -G Ninja -DLIFESIM_TESTS=ON -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ "-DCMAKE_SYSROOT=$libraries" -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON \
  -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath-link,$paths" >&2
ninja -C "$folder" lifesim-tests >&2
exec qemu-aarch64 -L "$libraries" -E "LD_LIBRARY_PATH=$paths" "$folder/lifesim-tests" \
  '--source-file=*/tests/engine/*,*/tests/lanes/*' "$@"
