#!/usr/bin/env bash
# Installs the Python package from a checkout, a git URL and a wheel, and uses it once the source is gone.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" "${packaging_packages[@]}"
build build "lifesim lifesim_python" "${python_settings[@]}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/empty"
cd "$work/empty"
unset PYTHONPATH
export CMAKE_CXX_COMPILER_LAUNCHER=$root/scripts/reuse-objects.py
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

# pip_in ENVIRONMENT ARGUMENT...
pip_in() {
  [[ -d $work/$1 ]] || "$python" -m venv "$work/$1"
  "$work/$1/bin/pip" "${@:2}" >"$work/log" 2>&1 || build_failed "$work/log"
}

git clone -q "$root" "$work/clone"
pip_in checkout install "$work/clone"
[[ -z $(git -C "$work/clone" status --porcelain) ]] || give_up "pip left files in the checkout"
pip_in git-URL install --no-build-isolation "git+file://$work/clone"
# The wheel is made from the source archive, which shows that the archive is whole.
PYTHONPATH=$work/clone/python "$python" -c 'import build_backend; build_backend.build_sdist("..")'
rm -rf "$work/clone"
pip_in wheel wheel --no-build-isolation --wheel-dir "$work" "$work"/lifesim-*.tar.gz
pip_in wheel install "$work"/lifesim-*.whl

"$root/build/lifesim" simulate --edition classic --games 10k --json >"$work/expected.json"
for way in checkout git-URL wheel; do
  "$work/$way/bin/python" - <<'PYTHON' || give_up "the package from the $way did not give the program's results"
import json, sys, lifesim
assert lifesim.__file__.startswith(sys.prefix)
assert lifesim.simulate(edition="classic", games=10_000).json["results"] == json.load(open("../expected.json"))["results"]
PYTHON
  echo "pip installs it from a $way"
done

cat >typed.py <<'PYTHON'
import lifesim
share: float = lifesim.simulate(lineup=["college"], set={"rules.spinner": 12}).at("turns").value
lifesim.simulate(gmes=1)  # type: ignore[call-arg]
PYTHON
mypy --config-file "$root/pyproject.toml" --python-executable "$work/wheel/bin/python" typed.py "$root"/examples/*.py
echo "its type hints pass the example, and catch a misspelt option"
