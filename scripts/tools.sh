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

# Puts PostgreSQL with pgvector first on the PATH, since the machine's own may lack the extension.
use_postgres() {
    if ! command -v micromamba >/dev/null; then
        require_package initdb
        return
    fi
    local prefix="$PWD/target/postgres"
    # Under root the tests run the server as nobody, who may be shut out of the checkout.
    if [ "$(id -u)" = 0 ] && ! runuser -u nobody -- test -r "$PWD/Cargo.toml"; then
        POSTGRES_SCRATCH=$(mktemp -d)
        trap 'rm -rf "$POSTGRES_SCRATCH"' EXIT
        chmod 755 "$POSTGRES_SCRATCH"
        prefix="$POSTGRES_SCRATCH/postgres"
    fi
    [ -x "$prefix/bin/initdb" ] || (umask 022 && micromamba create --yes --quiet --prefix "$prefix" \
        --channel conda-forge postgresql pgvector) || return
    export PATH="$prefix/bin:$PATH"
}

# Puts a Python environment with these packages first on the PATH. The first argument names it.
use_python() {
    local environment="$PWD/target/python/$1"
    [ -d "$environment" ] || python3 -m venv "$environment"
    "$environment/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
    export PATH="$environment/bin:$PATH"
}
