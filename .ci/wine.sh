# Sourced after common.sh: a Wine prefix and a display of its own in $scratch, which end with the script.
install_packages wine wine64 binutils-mingw-w64-x86-64 xvfb xauth fonts-noto-core fonts-noto-cjk
prepare_tools
scratch=$(mktemp -d)
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Python asks WMI for the computer's name through a function that Wine 8 lacks; without WMI it asks elsewhere.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscms=n;wbemprox=;mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d"
unset WORDSCOPE_HOME PYTHONPATH WAYLAND_DISPLAY

stop_wine() {
    wineserver -k 2>/dev/null || true
    timeout 20 wineserver -w || true
    kill "${display_process:-}" 2>/dev/null || true
    rm -rf "$scratch"
}
trap stop_wine EXIT

# on_windows SECONDS PROGRAM...: Python under Wine needs pipes, not files or a terminal, for its three streams.
on_windows() {
    local seconds=$1 output reader status=0
    shift
    exec {output}> >(exec cat)
    reader=$!
    true | timeout -k 5 "$seconds" /usr/lib/wine/wine64 "$@" >&"$output" 2>&1 {output}>&- || status=$?
    exec {output}>&-
    # The child of a killed process can hold the pipe open until Wine is stopped.
    timeout 20 tail -s 0.1 --pid "$reader" -f /dev/null || kill "$reader"
    return "$status"
}

# Wine 8 lacks libraries that Windows has. These stand-ins go into the prefix, never into an installer.
add_stand_ins() {
    local system=$WINEPREFIX/drive_c/windows/system32 parts=$scratch/stand-ins tools=x86_64-w64-mingw32
    micromamba create -y -q --no-deps -p "$parts" --platform win-64 -c conda-forge icu=78.3 ucrt=10.0.26100.0 >/dev/null
    rm -f "$system"/{ucrtbase,mscms}.dll
    cp "$parts"/ucrtbase.dll "$parts"/Library/bin/icu{uc,dt}78.dll "$system"
    # Windows's ICU has the same functions, without the version in their names.
    { echo EXPORTS; $tools-objdump -p "$system/icuuc78.dll" |
        sed -nE 's/^\s+\[ *[0-9]+\] ([a-zA-Z]\w+)_78$/\1 = icuuc78.\1_78/p'; } >"$parts/icuuc.def"
    $tools-ld --shared -e 0 "$parts/icuuc.def" -o "$system/icuuc.dll"
    # Libraries written in Rust take their random numbers from here.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$parts/random.def"
    $tools-ld --shared -e 0 "$parts/random.def" -o "$system/bcryptprimitives.dll"
    # Qt finds no screen unless it can ask for a colour profile. These answer that there is none.
    printf '.globl %s\n%s: xor %%eax, %%eax; ret\n' OpenColorProfileW{,} CloseColorProfile{,} \
        GetColorProfileFromHandle{,} WcsCreateIccProfile{,} | $tools-as -o "$parts/mscms.o"
    $tools-ld --shared -e 0 --export-all-symbols "$parts/mscms.o" -o "$system/mscms.dll"
}

start_display
# Wine's services keep the streams of whatever starts them, so a pipe here would never close.
timeout 300 /usr/lib/wine/wine64 wineboot -i </dev/null >/dev/null 2>&1
timeout 60 /usr/lib/wine/wine64 winecfg -v win10 </dev/null >/dev/null 2>&1
wineserver -k || true
timeout 60 wineserver -w
add_stand_ins
wineserver -p </dev/null >/dev/null 2>&1
timeout 120 /usr/lib/wine/wine64 wineboot </dev/null >/dev/null 2>&1
