# shellcheck shell=bash
# Installs the Windows build through its dialogs, and reviews a workbook in the installed window, by the keyboard.
. /trial/stages/common.sh
PATIENCE=180 # seconds

ticks() { cat /proc/[0-9]*/stat 2>/dev/null | sed 's/.*) //' | awk '{ sum += $12 + $13 } END { print sum }'; }

# Until the programs, which are alone in this process namespace, have been all but idle for two seconds.
settle() {
    local before deadline=$((SECONDS + PATIENCE))
    while before=$(ticks) && sleep 2 && [ $(($(ticks) - before)) -gt 8 ]; do
        [ $SECONDS -lt $deadline ] || fail "the program stays busy"
    done
}

picture() { scrot "/trial/results/$(printf %02d $pictures)-$1.png" && pictures=$((pictures + 1)); }
press() { for key; do xdotool key "$key" && settle; done; }
enter() { xdotool type "$1" && press Return; }

# Until the window in front has a title that matches.
expect() {
    local deadline=$((SECONDS + PATIENCE))
    until [[ $(xdotool getactivewindow getwindowname 2>/dev/null) =~ $1 ]]; do
        [ $SECONDS -lt $deadline ] || fail "no window named $1"
        sleep 1
    done
    settle
}

rm -f /trial/results/*.png
pictures=1
trap '[ $? = 0 ] || picture failure' EXIT
openbox >/dev/null 2>&1 &
new_windows window
program="$profile/AppData/Local/Programs/Requirements Reviewer"

work="$drive/My work"
mkdir "$work"

workbook() { windows "$program/runtime/python.exe" -B Z:/trial/stages/workbook.py "$@"; }

# The export must show so many dismissed findings.
export_review() {
    press ctrl+shift+e
    expect '^Export$'
    picture export
    press Return Return # the proposed audience, then the proposed name
    expect '^Pump station'
    picture exported
    workbook expect 'C:\My work\Pump station - reviewed.xlsx' "$1"
    mv "$work/Pump station - reviewed.xlsx" /trial/results
}

close_window() {
    wmctrl -c :ACTIVE: # as by the button in its title bar
    timeout $PATIENCE wineserver --wait || fail "the program, or one of its workers, did not end"
    [ ! -e "$work/Pump station.review.lock" ] || fail "the project is still locked"
}

step "install, and start it from the installer's last page"
windows /trial/setup.exe &
expect Setup
picture installer
press Return
picture installed
workbook write 'C:\My work\Pump station.xlsx'
before=$(sha256sum <"$work/Pump station.xlsx")
press Return
expect '^Requirements Reviewer$'
picture start

step "open"
press ctrl+o
expect '^Open'
enter 'C:\My work\Pump station.xlsx'
expect '^Import preview$'
picture preview
press Return
expect '^Pump station'
press F8
picture opened

step "dismiss"
press d
expect '^Your name$'
enter "Ann Lee"
picture dismissed

step "export"
export_review 1

step "close"
close_window

step "reopen, as by a double click on the project"
# Unlike Windows, Wine does not look among the user's own file types.
windows reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
windows start 'C:\My work\Pump station.review' &
expect '^Pump station – '
picture reopened
press F8 d
export_review 2
close_window

[ "$(sha256sum <"$work/Pump station.xlsx")" = "$before" ] || fail "the specification was changed"
! cat "$profile/AppData/Local/RequirementsReviewer/errors.log" 2>/dev/null || fail "an error was logged"
