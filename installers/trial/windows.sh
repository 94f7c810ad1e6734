#!/usr/bin/env bash
# Tries this checkout and its installer on Windows Python, under Wine 10, with no network.
# Run it as root on Linux. It needs debootstrap and micromamba.
#
#   installers/trial/windows.sh all SETUP.exe         the three stages below
#   installers/trial/windows.sh tests [ARGS]          the README's test command; ARGS go to pytest
#   installers/trial/windows.sh installer SETUP.exe   installs, upgrades, uses and removes it
#   installers/trial/windows.sh window SETUP.exe      installs it, and reviews a workbook in its window
#
# TRIAL_FOLDER keeps the environment between runs, and gets the logs and screenshots in `results`.
# PYTHON names a Python that has the project's packages, if the checkout's own is not to be used.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$(readlink -f "$0")")/../..")
folder=$(readlink -m "${TRIAL_FOLDER:-/var/tmp/reviewer-windows-trial}")
root=$folder/root
python=${PYTHON:-$checkout/.environment/bin/python}
packages=(
    wine wine64 fonts-wine fonts-liberation fonts-dejavu-core libfreetype6 libfontconfig1
    libxcursor1 libxi6 libxrandr2 libxrender1 libxcomposite1 libxfixes3 libxinerama1
    gcc-mingw-w64-x86-64-win32 iproute2 xvfb xauth openbox wmctrl xdotool scrot
)

step() { echo "== $1"; }
usage() { sed -n '2,/^set/s/^# \?//p' "$0" >&2 && exit 2; }

# Runs the function NAME, unless it has already succeeded for the same INPUT.
once() {
    local name=$1 input=$2
    [ "$(cat "$folder/$name.done" 2>/dev/null)" != "$input" ] || return 0
    step "${name//_/ }"
    "$name"
    echo "$input" >"$folder/$name.done"
}

make_debian() {
    rm -rf --one-file-system "$root" "$folder"/*.done
    debootstrap --variant=minbase trixie "$root" >"$folder/results/debian.log"
}

install_wine() {
    chroot "$root" env DEBIAN_FRONTEND=noninteractive LC_ALL=C \
        apt-get install --yes --no-install-recommends "${packages[@]}" >"$folder/results/wine.log" 2>&1
}

fetch_python() {
    local target=$root/trial/Python
    rm -rf "$target"
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --platform win-64 --channel conda-forge \
        --prefix "$target" python=3.12
    rm -rf "${target:?}"/{lib,bin} # laid out as for Linux, and `lib` would hide `Lib`
}

fetch_wheels() {
    "$python" - installers/requirements{,-dev}.txt >"$folder/pins.txt" <<'PYTHON'
import fileinput
from packaging.requirements import Requirement
from installers.bundle.targets import WINDOWS

for pin in (Requirement(line.strip()) for line in fileinput.input() if not line.startswith("#")):
    if not pin.marker or pin.marker.evaluate(WINDOWS.markers):
        print(f"{pin.name}{pin.specifier}")
PYTHON
    python3 -m pip download --quiet --no-deps --only-binary=:all: --platform win_amd64 --python-version 3.12 \
        --requirement "$folder/pins.txt" --dest "$root/trial/wheels"
}

fetch_models() {
    "$python" - "$root/trial/models" <<'PYTHON'
import shutil, sys
from reviewer.language.models import ENGLISH, OPTIONAL_MODELS, ensure_model

for model in (ENGLISH, *OPTIONAL_MODELS):
    shutil.copytree(ensure_model(model), f"{sys.argv[1]}/{model.folder_name}", dirs_exist_ok=True)
PYTHON
}

# The files as they are now, committed or not. The environment that run.py made there is kept, and the bytecode.
copy_checkout() {
    local copy=$root/trial/checkout
    mkdir -p "$copy"
    find "$copy" \( -name .environment -o -name __pycache__ \) -prune -o -type f -exec rm {} +
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$copy"
}

# Every process and mount ends with the stage.
run_stage() {
    local stage=$1
    shift
    # shellcheck disable=SC2016
    unshare --mount --net --pid --fork --kill-child sh -ec '
        root=$1 results=$2; shift 2
        mount -t proc proc "$root/proc"
        mount -t tmpfs tmpfs "$root/dev/shm"
        mount -t tmpfs tmpfs "$root/tmp"
        mount --bind "$results" "$root/trial/results"
        chroot "$root" ip link set lo up
        env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
            chroot "$root" xvfb-run --server-args "-screen 0 1440x900x24" "$@"' \
        sh "$root" "$folder/results" bash "/trial/stages/$stage.sh" "$@" 2>&1 | tee "$folder/results/$stage.log"
}

prepare() {
    once make_debian trixie
    mkdir -p "$root/trial/results"
    once install_wine "${packages[*]}"
    once fetch_python 3.12
    rm -rf "$root/trial/stages"
    cp -r installers/trial/wine "$root/trial/stages"
    cp installers/trial/smoke.py "$root/trial/stages"
}

tests() {
    [ -n "${PYTHON:-}" ] || python3 installers/run.py test --version
    once fetch_wheels "$(cat installers/requirements{,-dev}.txt | sha256sum)"
    once fetch_models "$(sha256sum <reviewer/language/models.py)"
    copy_checkout
    run_stage tests "$@"
}

stage=${1:-}
case $stage in
tests) shift ;;
all | installer | window) setup=$(readlink -e "${2:-}") || usage ;;
*) usage ;;
esac
cd "$checkout"
mkdir -p "$folder/results"
exec 9>"$folder/lock"
flock --nonblock 9 || { echo "Another trial is using $folder." >&2 && exit 2; }
prepare
[ "$stage" = tests ] || cp "$setup" "$root/trial/setup.exe"
case $stage in
tests) tests "$@" ;;
all)
    run_stage installer
    run_stage window
    tests
    ;;
*) run_stage "$stage" ;;
esac
echo "All passed. The logs and screenshots are in $folder/results."
