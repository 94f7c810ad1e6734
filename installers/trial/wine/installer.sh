#!/usr/bin/env bash
# Installs, uses, upgrades and removes a Windows build in a new Wine prefix. Needs wine, wine64, xvfb and MinGW.
#   installers/trial/wine.sh SETUP.exe
set -euo pipefail
[ -n "${TRIAL_DISPLAY:-}" ] || TRIAL_DISPLAY=1 exec xvfb-run -a "$0" "$@"
here=$(dirname "$(readlink -f "$0")")
setup=$(readlink -f "$1")
WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all LANG=C.UTF-8
# NumPy needs Microsoft's C library. Wine's WMI (wbemprox) aborts Python's platform module, and its debugger hangs.
export WINEDLLOVERRIDES="ucrtbase=n,b;wbemprox,winedbg.exe,winemenubuilder.exe,mscoree,mshtml="
trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT

# Python under Wine needs pipes for streams.
windows() { : | wine "$@" 2>&1 | cat; }
step() { echo "== $1"; }
fail() { echo "FAILED: $1" >&2 && exit 1; }
registered() { windows reg query "$@" >/dev/null; }
uninstall() { windows "$program/Uninstall Requirements Reviewer.exe" /S && wineserver -w; }

wine wineboot --init >/dev/null 2>&1
windows reg add 'HKCU\Software\Wine' /v Version /d win10 /f >/dev/null
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" "$here/bcryptprimitives.c"
long_path=$(printf 'C:\\tools\\%03d;' {1..100})'%USERPROFILE%\bin'
windows reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$long_path" /f >/dev/null
user_path() { windows reg query 'HKCU\Environment' /v Path | sed -n 's/\r//; s/.*REG_EXPAND_SZ *//p'; }
profile=$WINEPREFIX/drive_c/users/$(id -un)
entry="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Requirements Reviewer.lnk"

step "a folder with too long a path is refused"
! windows "$setup" /S "/D=C:\\$(printf 'x%.0s' {1..200})" || fail "it was accepted"

step "silent install"
windows "$setup" /S
first="$profile/AppData/Local/Programs/Requirements Reviewer"
windows "$first/reviewer.exe" --version

step "a second install, in a folder with spaces and accents, replaces the first"
# Wine would put quotes round an argument with a space, and /D takes none.
cp "$setup" "$WINEPREFIX/drive_c/packed.exe"
printf 'C:\\packed.exe /S /D=%%PLACE%%\r\n' >"$WINEPREFIX/drive_c/setup.bat"
place='C:\Mes outils été\Revue Ω'
PLACE=$place windows cmd /c 'C:\setup.bat'
program="$WINEPREFIX/drive_c/Mes outils été/Revue Ω"
[ ! -e "$first" ] || fail "the first copy is still there"
[ -f "$entry" ] || fail "no menu entry"
[ -s "$program/Licences.txt" ] || fail "no licence notices"
registered 'HKCU\Software\Classes\.review' || fail "no file type"
[[ $(user_path) == "$long_path;C:\\Mes outils"* ]] || fail "PATH is $(user_path)"

step "use"
windows "$program/runtime/python.exe" -B "Z:$here/smoke.py" "$place\\reviewer.exe"

step "uninstall is refused while the program runs"
windows "$program/runtime/python.exe" -B -c 'import subprocess, sys; sys.exit(subprocess.call(sys.argv[1]) != 2)' \
    "\"$place\\Uninstall Requirements Reviewer.exe\" /S _?=$place" || fail "it went ahead"

step "uninstall leaves the user's files, and nothing else"
echo mine | tee "$program/mine.review" >"$program/runtime/Lib/mine.review"
uninstall
left=$(cd "$program" && find . -mindepth 1 | sort | xargs)
[ "$left" = "./mine.review ./runtime ./runtime/Lib ./runtime/Lib/mine.review" ] || fail "left: $left"
[ ! -e "$entry" ] || fail "the menu entry is left"
[ "$(user_path)" = "$long_path" ] || fail "PATH is $(user_path)"
for key in 'Classes\.review' 'Classes\RequirementsReviewer.Project' \
    'Microsoft\Windows\CurrentVersion\Uninstall\RequirementsReviewer'; do
    ! registered "HKCU\\Software\\$key" || fail "$key is left"
done
echo "All passed."
