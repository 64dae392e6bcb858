#!/usr/bin/env bash
# Builds build/lifesim.html: the workbench in one file, with the engine inside as WebAssembly.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages "${build_packages[@]}" dpkg-dev esbuild python3
kept=${XDG_CACHE_HOME:-$HOME/.cache}/lifesim-web

# Debian's Emscripten is too old for this C++, and its Highway has no doubles in WebAssembly.
if [[ ! -x $kept/tools/bin/emcc ]]; then
  conda=$(command -v micromamba mamba conda | head -n 1 || true)
  [[ -n $conda ]] || give_up "Emscripten comes from conda-forge. Install micromamba, mamba or conda, and run this again."
  say "installing Emscripten in $kept"
  "$conda" create --yes --quiet --prefix "$kept/tools" --override-channels --channel conda-forge \
    emscripten=4.0.9 libhwy=1.4 >&2 || give_up "could not install Emscripten"
fi

# The C libraries are compiled from Debian's sources. apt keeps its lists apart, so the system's stay as they are.
if [[ ! -d $kept/sources ]]; then
  say "fetching the C libraries' sources"
  work=$kept/apt
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,parts,packages,sources}
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' | sort -u |
    sed 's|^|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] |' >"$work/sources.list"
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  for name in zlib expat libcsv utf8proc libzip libxlsxwriter nlopt; do
    (cd "$work/packages" && "${apt[@]}" source "$name" >"$work/log" 2>&1 && mv "$name"-*/ "../sources/$name") ||
      give_up "could not fetch the source of $name. The log is $work/log"
  done
  mv "$work/sources" "$kept/sources"
  rm -rf "$work"
fi

toolchain=$(echo "$kept"/tools/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
build build-web lifesim-html "-DCMAKE_TOOLCHAIN_FILE=$toolchain" "-DLIFESIM_WEB_FOLDER=$kept"
mkdir -p "$root/build"
cp "$root/build-web/lifesim.html" "$root/build/lifesim.html"
say "built build/lifesim.html"
