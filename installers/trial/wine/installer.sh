# shellcheck shell=bash
# Installs, uses, upgrades and removes the Windows build, without its dialogs.
. /trial/stages/common.sh
setup=/trial/setup.exe

registered() { windows reg query "$@" >/dev/null; }
uninstall() { windows "$program/Uninstall Requirements Reviewer.exe" /S && wineserver -w; }

new_windows installer
long_path=$(printf 'C:\\tools\\%03d;' {1..100})'%USERPROFILE%\bin'
windows reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$long_path" /f >/dev/null
user_path() { windows reg query 'HKCU\Environment' /v Path | sed -n 's/\r//; s/.*REG_EXPAND_SZ *//p'; }
entry="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Requirements Reviewer.lnk"

step "a folder with too long a path is refused"
! windows "$setup" /S "/D=C:\\$(printf 'x%.0s' {1..200})" || fail "it was accepted"

step "silent install"
windows "$setup" /S
first="$profile/AppData/Local/Programs/Requirements Reviewer"
windows "$first/reviewer.exe" --version

step "a second install, in a folder with spaces and accents, replaces the first"
# Wine would put quotes round an argument with a space, and /D takes none.
cp "$setup" "$drive/packed.exe"
printf '@C:\\packed.exe /S /D=%%PLACE%%\r\n' >"$drive/setup.bat"
place='C:\Mes outils été\Revue Ω'
PLACE=$place windows cmd /c 'C:\setup.bat'
program="$drive/Mes outils été/Revue Ω"
[ ! -e "$first" ] || fail "the first copy is still there"
[ -f "$entry" ] || fail "no menu entry"
[ -s "$program/Licences.txt" ] || fail "no licence notices"
registered 'HKCU\Software\Classes\.review' || fail "no file type"
[[ $(user_path) == "$long_path;C:\\Mes outils"* ]] || fail "PATH is $(user_path)"

step "use"
windows "$program/runtime/python.exe" -B Z:/trial/stages/smoke.py "$place\\reviewer.exe" \
    --window "$place\\Requirements Reviewer.exe"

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
