#!/usr/bin/env bash
# Prove the Linux builds in dist/ on a new Debian root that has no Python and no network.
# Run as root, with debootstrap installed:
#
#   installer/linux/prove.sh [PHOTO DICE]
#
# DICE is what PHOTO shows, such as "5 4 m6 m3". Without them, a sample photo is read.
set -euo pipefail
repo=$(cd "$(dirname "$0")/../.." && pwd)
photo=${1:-$repo/resources/moondice_resources/photos/prowl.jpg}
dice=${2:-5 4 m6 m3}
deb=("$repo"/dist/moondice_*.deb)
archive=("$repo"/dist/moondice-*-linux-*.tar.xz)
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# The root gets what the package asks for, a virtual screen, and a desktop's file-type tools.
needs=$(dpkg-deb --field "${deb[-1]}" Depends | sed 's/ ([^)]*)//g; s/ //g')
desktop=xvfb,xauth,xdotool,xz-utils,shared-mime-info,desktop-file-utils,libglib2.0-bin
debootstrap --variant=minbase --include="$needs,$desktop" bookworm "$root" >/dev/null

cp "${deb[-1]}" "$root/srv/moondice.deb"
cp "${archive[-1]}" "$root/srv/moondice.tar.xz"
cp "$photo" "$root/srv/photo"
cp "$repo/installer/smoke.sh" "$root/srv"

# New namespaces leave it no network, and take its mounts and processes with them when it ends.
unshare --net --pid --fork --mount-proc="$root/proc" \
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DICE="$dice" bash -eu <<'INSIDE'
if compgen -c python; then echo "This root has a Python." >&2; exit 1; fi
useradd --create-home gm
as_gm() { runuser -u gm -- "$@" </dev/null; }

dpkg --install /srv/moondice.deb
as_gm xvfb-run -a /srv/smoke.sh /usr/bin/moondice /home/gm/installed /srv/photo "$DICE"

# What a double-click looks up: the file's type, then the program for that type.
campaign=/home/gm/installed/crew.moondice
as_gm gio info -a standard::content-type $campaign | grep application/x-moondice
as_gm gio mime application/x-moondice | grep "Default.*moondice.desktop"

before=$(sha256sum $campaign)
dpkg --purge moondice
test ! -e /usr/lib/moondice
test "$before" = "$(sha256sum $campaign)"

as_gm tar -xf /srv/moondice.tar.xz -C /home/gm
as_gm /home/gm/moondice/moondice check $campaign
as_gm xvfb-run -a /srv/smoke.sh /home/gm/moondice/moondice /home/gm/portable /srv/photo "$DICE"
echo "The package and the archive both work, and removal left the campaign as it was."
INSIDE
