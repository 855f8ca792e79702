# shellcheck shell=bash
# Tools from conda-forge, for the scripts that source this file. An environment lies in the user's
# cache under the checksum of its list, so checkouts share it and a changed list gets a new one.

# conda_folder NAME LIST.yml prints where that environment is, or would be.
conda_folder() {
    echo "${XDG_CACHE_HOME:-$HOME/.cache}/carom/$1-$(grep -v '^ *#' "$2" | sha256sum | cut -c1-12)"
}

# conda_has NAME LIST.yml succeeds if it has been installed to the end.
conda_has() {
    [[ -e $(conda_folder "$1" "$2")/.complete ]]
}

# conda_install NAME LIST.yml installs it, unless it is there.
conda_install() {
    conda_has "$1" "$2" && return
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is needed to install the tools in $2, and is not on the PATH." >&2
        echo "It is one file and needs no root: see \"Micromamba Installation\" in Mamba's manual." >&2
        return 1
    fi
    local folder
    folder=$(conda_folder "$1" "$2")
    mkdir -p "$(dirname "$folder")"
    (
        flock 9
        conda_has "$1" "$2" && exit
        rm -rf "$folder"
        echo "Installing the tools in $2 into $folder" >&2
        micromamba create --yes --quiet --no-pyc --override-channels --channel conda-forge \
            --prefix "$folder" --file "$2" >&2 && touch "$folder/.complete"
    ) 9>"$folder.lock"
}
