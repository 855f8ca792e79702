# shellcheck shell=bash
# The page's compiler and the sources of its libraries. They are kept in the user's cache, where
# every checkout finds them. Source this from the project's root.
source scripts/conda.sh

toolchain=$(conda_folder web web/environment.yml)

# fetch_source NAME SOURCE_PACKAGE [PATTERN] unpacks a library that Debian has built only for this
# machine. It asks the mirror that apt uses already, through lists of its own, and needs no root.
fetch_source() (
  [[ ! -d $toolchain/sources/$1 ]] || exit 0
  apt=$toolchain/apt
  options=(-qq -o "Dir::Etc::sourcelist=$apt/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  mkdir -p "$apt/lists/partial" "$toolchain/sources"
  cd "$apt" || exit
  # shellcheck source=/dev/null
  source /etc/os-release
  # shellcheck disable=SC2016  # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' "Label: ${ID^}" "Release: ${VERSION_CODENAME:-}" | sort -u >sources.list
  if [[ ! -s sources.list ]]; then
    echo "apt knows no mirror of $PRETTY_NAME to fetch the source of $1 from." >&2
    echo "Run apt-get update, or unpack that source as $toolchain/sources/$1." >&2
    exit 1
  fi
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --only-source --tar-only "$2"
  rm -rf unpacked
  mkdir unpacked
  tar --extract --file "$2"_*.orig.tar.*[z2] --directory unpacked --strip-components 1 --wildcards "${3:-*}"
  mv unpacked "$toolchain/sources/$1"
)

install_toolchain() {
  conda_install web web/environment.yml
  fetch_source imgui imgui
  fetch_source qhull qhull
  fetch_source zlib zlib
  # Its version must be that of the headers.
  fetch_source boost "boost$(grep -oP 'define BOOST_LIB_VERSION "\K\d+_\d+' /usr/include/boost/version.hpp | tr _ .)" \
    '*/libs/locale/src/*'
}
