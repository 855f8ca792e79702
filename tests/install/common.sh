# shellcheck shell=bash
# Moves into an empty folder, far from the checkout, that is removed at the end.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$*" >&2
  exit 1
}

# Builds examples/pressure.cpp as another project would, and runs it.
consume() {
  cmake -S "$root/tests/install/consumer" -B consumer -G Ninja \
    "-DEXAMPLE=$root/examples/pressure.cpp" "$@"
  cmake --build consumer --target pressure
  [[ $(consumer/pressure) == 0.4* ]] || fail "the example printed another pressure"
}
