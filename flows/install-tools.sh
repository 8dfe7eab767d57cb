#!/usr/bin/env bash
# Installs the outside tools that are missing. Run it through `make tools`, which sets PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { for tool in "$@"; do command -v "$tool" >/dev/null || return 1; done; }
has_library() { PATH="$PATH:/sbin" ldconfig -p | grep "$1" >/dev/null; }

debian() {
    if ! has apt-get; then
        echo "Please install what Debian calls: $*" >&2
        exit 1
    fi
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# With arguments, each COMMAND:PACKAGE, it installs those alone.
if [ $# -gt 0 ]; then
    for wanted in "$@"; do has "${wanted%:*}" || debian "${wanted#*:}"; done
    exit
fi

if ! has verilator iverilog yosys; then
    if has micromamba; then
        micromamba create -y -q -p "$PWD/.tools/eda" -c conda-forge verilator=5.052 iverilog=13_0 yosys=0.69
    else
        debian verilator iverilog yosys
    fi
fi

has g++ || debian g++

# Mesa's llvmpipe is the outside reference for coverage.
has_library libOSMesa || debian libosmesa6

if ! cmp -s flows/requirements.txt .tools/venv/requirements.txt; then
    # The system's own Python: cocotb needs libpython, which the one beside Verilator lacks.
    command -p python3 -c 'import ensurepip' 2>/dev/null || debian python3-venv
    has_library libpython3 || debian libpython3-dev
    # By its full path, or it would take the first python3 on PATH for itself.
    "$(PATH=/usr/bin:/bin command -v python3)" -m venv --clear .tools/venv
    .tools/venv/bin/pip install -q --disable-pip-version-check -r flows/requirements.txt
    cp flows/requirements.txt .tools/venv/
fi
