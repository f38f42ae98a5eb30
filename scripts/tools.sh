# Sourced from the repository's root. Installs missing tools under target/, and leaves the rest of the machine alone.

TOOLS="$PWD/target/tools"
export PATH="$PATH:$TOOLS/bin"

# Fails where there is no micromamba.
install_from_conda_forge() {
    command -v micromamba >/dev/null || return 1
    local verb=create
    [ -d "$TOOLS/conda-meta" ] && verb=install
    micromamba "$verb" --yes --quiet --prefix "$TOOLS" --channel conda-forge "$1"
}

# For a program whose conda-forge package and crate are both named after it. The package saves a build.
require() {
    command -v "$1" >/dev/null || install_from_conda_forge "$1" || cargo install --locked --root "$TOOLS" "$1"
}

# For a program that is no crate.
require_package() {
    command -v "$1" >/dev/null || install_from_conda_forge "$1" || {
        echo "error: install $1, or micromamba to fetch it from conda-forge" >&2
        return 1
    }
}

# Puts a Python environment with these packages first on the PATH. The first argument names it.
use_python() {
    local environment="$PWD/target/python/$1"
    [ -d "$environment" ] || python3 -m venv "$environment"
    "$environment/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
    export PATH="$environment/bin:$PATH"
}
