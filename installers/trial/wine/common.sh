# shellcheck shell=bash
# What every stage needs. The stages run inside the Debian root that windows.sh makes.
set -euo pipefail
export WINEDEBUG=-all
# NumPy needs Microsoft's C library. Wine's debugger would hang on a crash.
export WINEDLLOVERRIDES="ucrtbase,mscms=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml="

# Python under Wine needs pipes for streams.
windows() { : | wine "$@" 2>&1 | cat; }
step() { echo "== $1"; }
fail() { echo "FAILED: $1" >&2 && exit 1; }

# A Windows with nothing installed. Sets `drive` to its C: and `profile` to the user's folder.
new_windows() {
    export WINEPREFIX=/trial/prefixes/$1
    drive=$WINEPREFIX/drive_c
    # shellcheck disable=SC2034
    profile=$drive/users/$(id -un)
    rm -rf "$WINEPREFIX"
    mkdir -p "$WINEPREFIX"
    wine wineboot --init >/dev/null 2>&1
    wineserver --wait
    for stub in icuuc mscms; do
        x86_64-w64-mingw32-gcc -shared -o "$drive/windows/system32/$stub.dll" "/trial/stages/$stub.c"
    done
    # Windows has this in system32. Wine prefers its own, unless Microsoft's lies there or beside the program.
    cp /trial/Python/ucrtbase.dll "$drive/windows/system32"
    cp /usr/share/fonts/truetype/{liberation,dejavu}/*.ttf "$drive/windows/Fonts"
}
