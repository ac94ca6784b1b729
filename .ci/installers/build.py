"""Packs a bundle as its system's installer. `.ci/build-installer` first installs the tools that this runs."""

import argparse
import os
import plistlib
import re
import runpy
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bundle import HERE, OLDEST_MACOS, PYTHON, ROOT, VERSION, Bundle, assemble, compile_bytecode, run
from mach_o import check_binaries, keep_arm64
from notices import Section, write_notices

ICON = ROOT / "resources/wordscope_resources/style/app-icon.svg"
FILE_TYPES = {
    "wordscope": "Wordscope model",
    "wordscope-project": "Wordscope project",
    "wordscope-lesson": "Wordscope lesson",
}


def windows(work: Path, quick: bool) -> Path:
    bundle = _finished(assemble("windows", work / "app"))
    run("icotool", "-c", "-o", work / "wordscope.ico", *_icons(work, 16, 24, 32, 48, 64, 256))
    tools, source = "x86_64-w64-mingw32", HERE / "windows"
    run(f"{tools}-windres", "-I", work, "-I", source, source / "launcher.rc", work / "resources.o")
    run(
        *(f"{tools}-gcc", "-municode", "-mwindows", "-Os", "-s", "-Wall", "-Werror"),
        *("-Wl,--stack,4000000", source / "launcher.c", work / "resources.o"),  # as much as python.exe has
        *(bundle.folder / f"{PYTHON.replace('.', '')}.dll", "-o", bundle.folder / "Wordscope.exe"),
    )
    (bundle.folder / "bin").mkdir()
    (bundle.folder / "bin/wordscope.cmd").write_bytes(b'@"%~dp0..\\python.exe" -m wordscope %*\r\n')
    # The uninstaller removes these by name, and so nothing that the user put beside them.
    removals = [
        f'{"RMDir /r" if each.is_dir() else "Delete"} "$INSTDIR\\{each.name}"\n'
        for each in sorted(bundle.folder.iterdir())
    ]
    (work / "removals.nsh").write_text("".join(removals))
    output = ROOT / f"dist/Wordscope-{VERSION}-windows-x64.exe"
    compressor = "zlib" if quick else "lzma"
    defined = {"VERSION": VERSION, "WORK": work, "OUTPUT": output, "COMPRESSOR": compressor}
    options = [f"-D{name}={value}" for name, value in defined.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, source / "installer.nsi")
    return output


def linux(work: Path, quick: bool) -> Path:
    bundle = assemble("linux", work / "app")
    _finished(bundle, list(_spare_libraries(bundle)))
    shutil.copy(ICON, bundle.folder / "wordscope.svg")
    for name in ("wordscope", "file-types.xml"):
        shutil.copy(HERE / "linux" / name, bundle.folder)
    # A bare system has gzip but no xz, so xz travels in front of the rest.
    unpacker = work / "xz.tar.gz"
    libraries = [each.relative_to(bundle.folder) for each in bundle.folder.glob("lib/liblzma.so*")]
    run("tar", "-czf", unpacker, "-C", bundle.folder, "bin/xz", *libraries)
    archive = _archive(bundle.folder, ".", work / "app.tar.xz", quick)
    script = (HERE / "linux/header.sh").read_text()
    values = {"BUILD": run("sha256sum", archive)[:16], "UNPACKER_BYTES": unpacker.stat().st_size}
    for name, value in values.items():
        script = script.replace(f"@{name}@", str(value))
    output = ROOT / f"dist/Wordscope-{VERSION}-linux-x64.run"
    output.write_bytes(script.encode().ljust(4096, b"\n") + unpacker.read_bytes() + archive.read_bytes())
    output.chmod(0o755)
    return output


def macos(work: Path, quick: bool) -> Path:
    contents = work / "Wordscope.app/Contents"
    bundle = assemble("macos", contents)
    # Finder sends files to the app whose MacOS folder holds the running program, so Python stands there.
    (contents / "bin").rename(contents / "MacOS")
    shutil.copy(HERE / "macos/wordscope", contents / "MacOS")
    keep_arm64(contents)
    print(f"{check_binaries(contents)} binaries are for ARM, signed, and find all that they link to.")
    (contents / "Resources").mkdir()
    run("png2icns", contents / "Resources/wordscope.icns", *_icons(work, 16, 32, 128, 256, 512))
    notices = write_notices(bundle)
    notices.rename(contents / "Resources" / notices.name)
    compile_bytecode(bundle)
    (contents / "Info.plist").write_bytes(plistlib.dumps(_description()))
    return _archive(work, "Wordscope.app", ROOT / f"dist/Wordscope-{VERSION}-macos-arm64.tar.xz", quick)


def _description() -> dict:
    types = {f"app.wordscope.{suffix}": suffix for suffix in FILE_TYPES}
    return {
        "CFBundleName": "Wordscope",
        "CFBundleIdentifier": "app.wordscope",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "wordscope",
        "CFBundleIconFile": "wordscope.icns",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": OLDEST_MACOS,
        # A script has no architecture, so macOS would otherwise offer to install Rosetta.
        "LSArchitecturePriority": ["arm64"],
        "LSRequiresNativeExecution": True,
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": list(types)},
            {
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "None",
                "LSItemContentTypes": ["public.data", "public.folder"],
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": name,
                "UTTypeDescription": FILE_TYPES[suffix],
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
            }
            for name, suffix in types.items()
        ],
    }


def _spare_libraries(bundle: Bundle) -> Iterator[Section]:
    """Copies what Qt's wheel expects of the system from this one, and gives the notice of each package."""
    spare = bundle.folder / "spare"
    spare.mkdir()
    system = Path("/lib/x86_64-linux-gnu")
    wanted = runpy.run_path(str(ROOT / "explorer/wordscope/ui/system_check.py"))["LINUX_LIBRARIES"]
    qt = bundle.site / "PySide6/Qt"
    users = [*(system / name for name in wanted), *qt.glob("lib/libQt6*"), *qt.glob("plugins/*/*.so")]
    found = set(re.findall(r"=> (?:/usr)?/lib/\S+/(\S+) ", run("ldd", *users, stderr=subprocess.DEVNULL)))
    packages = set()
    for name in sorted(found | set(wanted)):
        library = (system / name).resolve()
        package = run("dpkg-query", "-S", f"*/x86_64-linux-gnu/{library.name}").split(":")[0]
        if package != "libc6":
            shutil.copy(library, spare / name)
            packages.add(package)
    for package in sorted(packages):
        version = run("dpkg-query", "-W", "-f", "${Version}", f"{package}:amd64")
        terms = Path("/usr/share/doc", package, "copyright").read_text()
        yield f"{package} {version}", f"Unchanged from Debian, which publishes its source.\n\n{terms}"


def _finished(bundle: Bundle, notices: list[Section] | None = None) -> Bundle:
    write_notices(bundle, notices or ())
    compile_bytecode(bundle)
    return bundle


def _icons(work: Path, *sizes: int) -> Iterator[Path]:
    for size in sizes:
        run("rsvg-convert", "-w", size, "-h", size, "-o", work / f"{size}.png", ICON)
        yield work / f"{size}.png"


def _archive(folder: Path, member: str, output: Path, quick: bool) -> Path:
    run(
        *("tar", "--sort=name", "--owner=0", "--group=0", "-cJf", output, "-C", folder, member),
        env=os.environ | {"XZ_OPT": "-T0 -0" if quick else "-T0 -6"},
    )
    return output


def main() -> None:
    builders = {each.__name__: each for each in (windows, linux, macos)}
    parser = argparse.ArgumentParser(prog=".ci/build-installer")
    parser.add_argument("system", choices=builders)
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    arguments = parser.parse_args()
    (ROOT / "dist").mkdir(exist_ok=True)
    output = builders[arguments.system](ROOT / "build" / arguments.system, arguments.quick)
    print(f"{output.relative_to(ROOT)}: {output.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
