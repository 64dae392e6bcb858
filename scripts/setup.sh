# shellcheck shell=bash disable=SC2034
# Installs and builds for the other scripts, which source it. Nothing here writes to standard output.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(g++ cmake ninja-build libboost-dev libboost-program-options-dev libtbb-dev nlohmann-json3-dev libfmt-dev
  librandom123-dev libhwy-dev libcsv-dev libnlopt-dev libxxhash-dev libutf8proc-dev libzip-dev libxlsxwriter-dev
  libexpat1-dev libeigen3-dev libfast-float-dev libcpp-httplib-dev pkg-config)
python_packages=(python3-dev python3-venv pybind11-dev)
test_packages=(doctest-dev librapidcheck-dev libbenchmark-dev libopenmpi-dev openmpi-bin python3 chromium
  chromium-driver python3-selenium fonts-dejavu-core libreoffice-calc "${python_packages[@]}" python3-pandas python3-matplotlib)
lint_packages=(git clang-format-19 clang-tidy-19 shellcheck flake8 mypy node-typescript)
packaging_packages=(git dpkg-dev file lintian mypy)
sanitizer_packages=(clang-19 libclang-rt-19-dev)

# Debian's pandas is for Debian's Python, which may not be the first on PATH.
python=/usr/bin/python3
command -v apt-get >/dev/null || python=$(command -v python3 || true)
python_settings=(-DLIFESIM_PYTHON=ON "-DPython_EXECUTABLE=$python")

say() { echo "lifesim: $*" >&2; }

give_up() {
  say "$@"
  exit 4
}

# Installs those of the named packages that are missing.
install_packages() {
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    wanted_without_apt="${wanted_without_apt:-} ${missing[*]}"
    return 0
  fi
  if ((EUID != 0)); then
    command -v sudo >/dev/null || give_up "there is no sudo. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}${as_root:+ (with sudo)}"
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "apt-get update failed, so the lists at hand will have to do"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" \
    </dev/null >&2 || give_up "could not install: ${missing[*]}"
}

build_failed() {
  tail -n 40 "$1" >&2 || true
  [[ -z ${wanted_without_apt:-} ]] ||
    say "there is no apt here. Install your system's versions of these Debian packages:$wanted_without_apt"
  give_up "the build failed. Its log is $1"
}

# Whether the folder has been configured with each -DNAME=VALUE.
is_configured() {
  local folder=$1 setting
  shift
  [[ -f $folder/build.ninja || -f $folder/Makefile ]] || return 1
  for setting in "$@"; do
    setting=${setting#-D}
    grep -q "^${setting%%=*}:[A-Z]*=.*${setting#*=}\$" "$folder/CMakeCache.txt" || return 1
  done
}

# Reads a build's log, and says how far it is at each tenth.
show_progress() {
  local line shown=0
  while read -r line; do
    if [[ $line =~ ^\[\ *([0-9]+)%\]\ Building ]] && ((BASH_REMATCH[1] / 10 > shown)); then
      shown=$((BASH_REMATCH[1] / 10))
      say "built ${BASH_REMATCH[1]}%"
    fi
  done
}

# build FOLDER "TARGET..." [-DNAME=VALUE...]
build() {
  local folder=$root/$1 targets generator=()
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$folder"
  (
    log=$folder/build.log
    if command -v flock >/dev/null; then flock 9; fi  # two runs at once must not build over each other
    if ! is_configured "$folder" "$@"; then
      say "building in $folder, which takes a few minutes the first time"
      if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
      cmake -S "$root" -B "$folder" "${generator[@]}" "$@" >"$log" 2>&1 || build_failed "$log"
    fi
    set -o pipefail
    NINJA_STATUS='[%p] ' cmake --build "$folder" --parallel "$(nproc)" --target "${targets[@]}" 2>&1 | tee "$log" |
      show_progress || build_failed "$log"
  ) </dev/null 9>"$folder/build.lock"
}

build_program() {
  install_packages "${build_packages[@]}"
  build build lifesim
}

# build_sanitized "TARGET...": with clang, so that one build serves the sanitized tests and libFuzzer.
build_sanitized() {
  export LSAN_OPTIONS="suppressions=$root/cmake/known-leaks.txt:print_suppressions=0"
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${sanitizer_packages[@]}"
  build build-sanitized "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Sanitized -DLIFESIM_SANITIZE=ON \
    -DLIFESIM_FUZZ=ON -DLIFESIM_TESTS=ON "-DPython_EXECUTABLE=$python"
}
