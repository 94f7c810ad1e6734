#!/usr/bin/env bash
# Tries the Linux builds in a clean Debian 12 with no Python and no network. Run as root; needs debootstrap and xvfb.
#   installers/trial/debian.sh PACKAGE.deb ARCHIVE.tar.gz
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
package=$(readlink -f "$1")
archive=$(readlink -f "$2")
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

step() { echo "== $1"; }
fail() { echo "FAILED: $1" >&2 && exit 1; }
# The display runs outside the root, so that its libraries cannot stand in for missing ones. The mounts end with it.
offline() {
    # shellcheck disable=SC2016
    unshare --net --mount xvfb-run -a -s "-screen 0 1280x800x24 -ac" sh -c '
        root=$1 user=$2; shift 2
        mount -t proc proc "$root/proc" && mount -t tmpfs tmpfs "$root/dev/shm" &&
        env -i DISPLAY="$DISPLAY" HOME=/home/analyst LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
            chroot --userspec="$user" "$root" "$@"' sh "$root" "$@"
}

step "a minimal Debian, and what the package depends on"
debootstrap --variant=minbase bookworm "$root" >/dev/null
chroot "$root" useradd --create-home analyst
cp "$package" "$root/tmp/package.deb"
cp "$here/smoke.py" "$root/tmp"
chroot "$root" apt-get install --yes --quiet=2 --no-install-recommends --download-only /tmp/package.deb >/dev/null

step "the archive's command line, before any of those is installed"
copy="/home/analyst/Mes outils été/requirements-reviewer"
mkdir "$root$(dirname "$copy")"
tar --extract --file "$archive" --directory "$root$(dirname "$copy")"
offline analyst "$copy"/runtime/bin/python3.12 -B /tmp/smoke.py "$copy/reviewer"

step "the package"
offline root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet=2 --no-install-recommends \
    /tmp/package.deb >/dev/null
! chroot "$root" dpkg-query --show | grep python || fail "a Python package came with it"
offline analyst /opt/requirements-reviewer/runtime/bin/python3.12 -B /tmp/smoke.py reviewer --window reviewer

step "the archive's window and menu entry"
offline analyst "$copy"/runtime/bin/python3.12 -B /tmp/smoke.py "$copy/reviewer" --window "$copy/reviewer"
offline analyst "$copy/add-to-menu"
grep -qF "Exec=\"$copy/reviewer\" %f" "$root"/home/analyst/.local/share/applications/*.desktop || fail "no menu entry"
offline analyst "$copy/add-to-menu" --remove
[ -z "$(find "$root/home/analyst/.local/share" -name 'requirements-reviewer.*')" ] || fail "the menu entry is left"

step "removing the package"
offline root dpkg --remove requirements-reviewer >/dev/null
[ ! -e "$root/opt/requirements-reviewer" ] || fail "the program's folder is left"
[ -z "$(find "$root/usr" -name '*reviewer*')" ] || fail "files are left"
echo "All passed."
