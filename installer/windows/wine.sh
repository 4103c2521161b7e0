#!/usr/bin/env bash
# Try Moondice on the Windows build of Python, under Wine, with its window offscreen.
#
#   installer/windows/wine.sh test [ARGUMENTS]   run the tests; any arguments go to pytest
#   installer/windows/wine.sh installer          build it, install it, try it and uninstall it
#
# It needs the network, micromamba, and Debian's wine, wine64, binutils-mingw-w64-x86-64 and nsis.
# All that it makes is kept in $MOONDICE_WINE, or else in /tmp/moondice-wine.
set -euo pipefail
repo=$(cd "$(dirname "$0")/../.." && pwd)
work=${MOONDICE_WINE:-/tmp/moondice-wine}

# Only its errors are shown, since a call that Wine lacks ends the program.
export WINEPREFIX=$work/prefix WINEDEBUG=${WINEDEBUG:--all,err+seh}
# Go without .NET, a browser, a debugger and entries in this desktop's menu. Prefer the stand-in
# below, and the C runtime that Python brings.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;cfgmgr32,ucrtbase=n,b"
# Wine drops variables that begin with QT_, and takes the WINE off these.
export WINEQT_QPA_PLATFORM=offscreen
export PIP_CONSTRAINT=Z:$work/constraints.txt
# PyInstaller looks along the path for the libraries that this Python needs.
export WINEPATH=Z:$work/python/Library/bin
unset DISPLAY PYTHONPATH PYTHONPYCACHEPREFIX PYTHONDONTWRITEBYTECODE

fail() { echo "$*" >&2; exit 1; }
# Python cannot start on the handles that Wine makes of a terminal or a file, so it gets pipes.
windows() { true | wine "$@" 2>&1 | cat; }
python() { windows "$work/python/python.exe" "$@"; }

set_up() {
    mkdir -p "$work"
    # Later versions of Qt need a part of Windows (ICU) that Wine 8 lacks.
    echo "PySide6-Essentials==6.8.*" >"$work/constraints.txt"
    if [[ ! -e $work/python/python.exe ]]; then
        # Python 3.12 calls parts of Windows (WMI and CopyFile2) that abort under Wine 8.
        micromamba create --yes --quiet --prefix "$work/python" --platform win-64 \
            --override-channels --channel conda-forge python=3.11
        # It puts pip where Linux would look, and Windows would take that folder for Lib.
        rm -rf "$work/python/lib" "$work/python/bin"
    fi
    [[ -e $WINEPREFIX ]] || windows winecfg -v win10
    # Compiled Rust, as in pydantic, takes its random bytes from here.
    stand_in bcryptprimitives ProcessPrng=advapi32.SystemFunction036
    # pyserial looks the last of these up to list ports, but calls it only if a USB device fails.
    stand_in cfgmgr32 CM_Get_Parent=setupapi.CM_Get_Parent \
        CM_Get_Device_IDW=setupapi.CM_Get_Device_IDW CM_MapCrToWin32Err=kernel32.GetLastError
}

# stand_in LIBRARY NAME=TARGET...: for one that Wine 8 lacks, make one that points to what it has.
stand_in() {
    printf '%s\n' EXPORTS "${@:2}" >"$work/$1.def"
    x86_64-w64-mingw32-ld --shared --entry 0 "$work/$1.def" \
        -o "$WINEPREFIX/drive_c/windows/system32/$1.dll"
}

run_tests() {
    local state
    state=$(sha256sum "$repo/pyproject.toml")
    if [[ $state != "$(cat "$work/installed" 2>/dev/null)" ]]; then
        python -m ensurepip
        python -m pip install --quiet --no-compile --no-warn-script-location --editable . \
            hypothesis playwright pypdf pytest pytest-qt
        echo "$state" >"$work/installed"
    fi
    (($#)) || set -- tests/{campaign,cli,devices,host,phones,rules,ui,vision} tests/test_api.py
    python -m pytest -p no:cacheprovider "$@"
}

build_installer() {
    # From a copy, since the build's environment would take the place of the one for Linux.
    mkdir -p "$work/source"
    git ls-files -z | tar --null --files-from - --create | tar --extract -C "$work/source"
    (cd "$work/source/installer" && python -c "import build; build.freeze()")
    # Debian's NSIS stands in for the one for Windows. It makes the set-up program a 64-bit one,
    # since wine64 runs no other.
    makensis -V2 -WX "-XTarget amd64-unicode" -DVERSION=0 -DOUTPUT="$work/moondice-setup.exe" \
        -DFROZEN="$work/source/build/frozen/moondice" installer/windows/moondice.nsi
    du --si "$work/moondice-setup.exe"
}

try_installer() {
    local user=$WINEPREFIX/drive_c/users/$(id -un)
    local home=$user/AppData/Local/Programs/Moondice
    local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Moondice.lnk"
    local file_type='HKCU\Software\Classes\Moondice.Campaign\shell\open\command'
    windows "$work/moondice-setup.exe" /S
    [[ -e $shortcut ]] || fail "There is no entry in the Start menu."
    [[ $(windows reg query "$file_type") == *moondice-app.exe* ]] || fail "Campaigns have no program."

    cat >"$work/moondice" <<LAUNCHER
#!/usr/bin/env bash
exec wine "$home/moondice.exe" "\$@" < <(true) > >(cat) 2> >(cat >&2)
LAUNCHER
    chmod +x "$work/moondice"
    rm -rf "$work/smoke"
    # Windows has a whole C runtime, so the installer brings none. Wine's is too little for NumPy.
    cp "$work/python/ucrtbase.dll" "$home"
    installer/smoke.sh "$work/moondice" "$work/smoke"
    rm "$home/ucrtbase.dll"

    cp "$work/smoke/crew.moondice" "$home"
    windows "$home/uninstall.exe" /S
    wineserver --wait # the uninstaller hands over to a copy of itself
    [[ $(ls "$home") == crew.moondice ]] || fail "Only the campaign should be left in $home."
    [[ ! -e $shortcut ]] || fail "The Start menu still has its entry."
    ! windows reg query "$file_type" >/dev/null || fail "Campaigns still open with Moondice."
    rm -r "$home"
    echo "The installer works, and uninstalling left only the campaign."
}

[[ ${1:-} =~ ^(test|installer)$ ]] || fail "Usage: $0 test [ARGUMENTS] | installer"
cd "$repo"
trap 'wineserver --kill || true' EXIT
set_up
if [[ $1 == test ]]; then
    run_tests "${@:2}"
else
    build_installer
    try_installer
fi
