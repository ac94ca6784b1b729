#!/bin/sh
# Wordscope for Linux. The first run unpacks it for this user and adds it to the menu. Every run then opens
# it, or runs the command that follows. `--uninstall` removes it and keeps your work.
set -eu
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$data/wordscope-app
entry=$data/applications/wordscope.desktop
icon=$data/icons/hicolor/scalable/apps/wordscope.svg
types=$data/mime/packages/wordscope.xml

say() {
    echo "$1" >&2
    [ -t 2 ] || notify-send Wordscope "$1" 2>/dev/null || true
}

tell_desktop() {
    update-mime-database "$data/mime" 2>/dev/null || true
    update-desktop-database "$data/applications" 2>/dev/null || true
}

unpack() {
    mkdir -p "$data"
    new=$(mktemp -d "$app.XXXXXX")
    trap 'rm -rf "$new"' EXIT
    trap 'exit 1' HUP INT TERM
    mkdir "$new/app"
    tail -c +4097 "$0" | head -c @UNPACKER_BYTES@ | tar -xzf - -C "$new" &&
        tail -c +$((4097 + @UNPACKER_BYTES@)) "$0" | tar -I "'$new/bin/xz' -T0" -xf - -C "$new/app" ||
        { say "Wordscope could not be unpacked. The download may be incomplete, or the disk full."; exit 1; }
    # The system's own libraries suit its drivers and settings, so a spare is used only where it has none.
    mkdir "$new/app/missing"
    known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep x86-64 || true)
    for library in "$new"/app/spare/*; do
        name=${library##*/}
        case $known in *"/$name"*) ;; *) ln -s "../spare/$name" "$new/app/missing/" ;; esac
    done
    echo @BUILD@ >"$new/app/build"
    rm -rf "$app"
    mv "$new/app" "$app"
    rm -rf "$new"
}

add_to_menu() {
    mkdir -p "${entry%/*}" "${icon%/*}" "${types%/*}"
    cp "$app/wordscope.svg" "$icon"
    cp "$app/file-types.xml" "$types"
    cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=Wordscope
Comment=See what word2vec learns from your text
Exec="$app/wordscope" %F
Icon=wordscope
Categories=Science;ArtificialIntelligence;
MimeType=application/x-wordscope-model;application/x-wordscope-project;application/x-wordscope-lesson;
END
    tell_desktop
}

if [ "${1:-}" = --uninstall ]; then
    rm -rf "$app" "$entry" "$icon" "$types"
    tell_desktop
    say "Wordscope was removed. Your work was kept."
    exit
fi
if [ "$(cat "$app/build" 2>/dev/null)" != @BUILD@ ]; then
    glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null || echo 0)
    if [ "$(uname -m)" != x86_64 ] || [ "${glibc##*.}" -lt 34 ]; then
        say "This file needs an x86-64 processor and glibc 2.34 or later, as in Ubuntu 22.04 or Debian 12."
        exit 1
    fi
    say "Setting up Wordscope. This takes a minute or two, once."
    unpack
    add_to_menu
    # Should this fail, the app compiles each kernel when it is first needed.
    LD_LIBRARY_PATH=$app/missing "$app"/bin/python3.* -I -m wordscope.precompile >/dev/null || true
fi
exec "$app/wordscope" "$@"
