#!/usr/bin/env bash
# Runs the commands and scenes that a page of the manual shows, and prints how many they were.
# Usage, in an empty folder: run-page.sh PROGRAM PAGE
set -euo pipefail
program=$1
page=$2
trap 'echo "$page: failed: ${line:-}" >&2' ERR

# Pictures are drawn small, and what would open a window is drawn as a picture instead.
carom() {
  local words=()
  case ${1:-} in
    run | resume | info | convert | export | presets | --help | --version)
      "$program" "$@"
      return
      ;;
    render) shift ;;
    *)
      [[ ${1:-} != view ]] || shift
      [[ ${1:--} != -* ]] || words+=(gas)
      words+=(--out window.png)
      ;;
  esac
  while (($#)); do
    case $1 in
      --paused) ;;
      --size) shift ;;
      --out)
        [[ ${words[*]} == *window.png* ]] || words+=("$1" "$2")
        shift
        ;;
      *) words+=("$1") ;;
    esac
    shift
  done
  "$program" render "${words[@]}" --size 96x54
}

mpirun() {
  local user=()
  chmod a+rwx . ..
  ((EUID != 0)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  env HOME="$PWD" OMP_NUM_THREADS=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
    OMPI_MCA_mpi_yield_when_idle=1 "${user[@]}" mpirun "$@"
}

# What the manual takes its reader to have.
"$program" run gas --set fill.count=50 --time 1 --every 0.5 \
  --out grains.xyz --out trajectory.dump >/dev/null

count=0
block=
# Without -r, a line that ends in a backslash goes on.
# shellcheck disable=SC2162
while IFS= read -u 3 line; do
  if [[ $line == '```'* ]]; then
    if [[ $block == toml ]]; then
      "$program" run shown.toml --time 0.1 >/dev/null
      count=$((count + 1))
    fi
    block=${line#'```'}
    : >shown.toml
  elif [[ $block == toml ]]; then
    printf '%s\n' "$line" >>shown.toml
  elif [[ $block == sh && $line =~ ^(carom|scripts/run|mpirun|cd\ job)( |$) ]]; then
    eval "${line/#scripts\/run/carom}" >/dev/null
    count=$((count + 1))
  fi
done 3<"$page"
echo "$count"
