# shellcheck shell=bash
# The Debian and Ubuntu packages that carom needs, and a function that installs the missing ones.

# shellcheck disable=SC2034  # The scripts that source this file choose among the lists.
library_packages=(
  libglm-dev libfmt-dev libhwy-dev libtbb-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev
  libfast-float-dev libutfcpp-dev zlib1g-dev libcereal-dev libqhull-dev
)
build_packages=(
  g++ cmake ninja-build ccache pkg-config "${library_packages[@]}"
  libglfw3-dev python3-glad libimgui-dev libstb-dev fonts-inter libgl1 libegl1 libgl1-mesa-dri
  libboost-locale-dev gettext
)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool x11-xkb-utils x11-xserver-utils python3-ase
  python3-polib ffmpeg lammps openmpi-bin git dpkg-dev file groff-base desktop-file-utils)
# Unlike older versions, this clang-tidy does not spend its time in the system's headers.
lint_packages=(clang-format-16 clang-tidy-22 shellcheck libgtest-dev libgmock-dev)
bench_packages=(python3 python3-ase lammps time xvfb)

# Older systems lack glad 2 and toml++ 3. Usage: check_system_age OS_RELEASE_FILE
check_system_age() (
  # shellcheck source=/dev/null
  source "$1"
  version=${VERSION_ID:-99}
  case ${ID:-} in
    debian) ((${version%%.*} >= 12)) && return ;;
    ubuntu) ((${version%%.*} >= 24)) && return ;;
    *) return 0 ;;
  esac
  echo "$PRETTY_NAME is too old: carom needs the packages of Debian 12 or Ubuntu 24.04." >&2
  echo "Upgrade, or build it without graphics as docs/install.md says under \"Without root\"." >&2
  return 1
)

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install the equivalents of: $*" >&2
    return
  fi
  check_system_age /etc/os-release || return
  local package missing=() as_root=()
  for package in "$@"; do
    if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  # One broken source must not stop packages that come from the others.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
