#!/usr/bin/env bash
# Prove the Linux builds in dist/ on a new Debian root that has no Python and no network.
# Run as root, with debootstrap and iproute2 installed:
#
#   installer/linux/prove.sh [ROOT]
#
# Given ROOT, a folder that does not exist yet, it makes the root there and keeps it.
set -euo pipefail
repo=$(cd "$(dirname "$0")/../.." && pwd)
deb=("$repo"/dist/moondice_*.deb)
archive=("$repo"/dist/moondice-*-linux-*.tar.xz)
if (($#)); then
    mkdir "$1"
    root=$(realpath "$1")
else
    root=$(mktemp -d)
    trap 'rm -rf --one-file-system "$root"' EXIT
fi
chmod 755 "$root"

# The root gets what the package asks for, a virtual screen, curl and a desktop's file-type tools.
needs=$(dpkg-deb --field "${deb[-1]}" Depends | sed 's/ ([^)]*)//g; s/ //g')
desktop=xvfb,xauth,xdotool,curl,xz-utils,shared-mime-info,desktop-file-utils,libglib2.0-bin
debootstrap --variant=minbase --include="$needs,$desktop" bookworm "$root" >/dev/null

cp "${deb[-1]}" "$root/srv/moondice.deb"
cp "${archive[-1]}" "$root/srv/moondice.tar.xz"
# The smoke test, the files that it reads, and those that the builds must carry.
(cd "$repo" && cp -r --parents installer/smoke.sh resources/moondice_resources/photos \
    tests/{campaign/factions.xls,devices/camera/three-throws.mp4,vision/sideways.heic} \
    desktop/moondice/phones/static docs vision/moondice_vision/models "$root/srv")

# New namespaces leave it only loopback, and take its mounts and processes with them when it ends.
unshare --net --pid --fork --mount-proc="$root/proc" sh -c 'ip link set lo up && exec "$@"' sh \
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 bash -eu <<'INSIDE'
if compgen -c python; then echo "This root has a Python." >&2; exit 1; fi
useradd --create-home gm
as_gm() { runuser -u gm -- "$@" </dev/null; }

dpkg --install /srv/moondice.deb
inside=/usr/lib/moondice/_internal
diff -r /srv/vision/moondice_vision/models $inside/moondice_vision/models
diff -r -x contributing -x '*.gif' -x '*.py' -x __pycache__ \
    /srv/docs $inside/moondice_resources/manual
as_gm moondice doctor | grep pi-heif
as_gm xvfb-run -a /srv/installer/smoke.sh /usr/bin/moondice /home/gm/installed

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
as_gm xvfb-run -a /srv/installer/smoke.sh /home/gm/moondice/moondice /home/gm/portable
echo "The package and the archive both work, and removal left the campaign as it was."
INSIDE
