"""The third-party notices of a bundle, in one text file."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundle import HERE, Bundle, conda_packages

NAME = "THIRD-PARTY-NOTICES.txt"
# Packages name these without holding their text.
_COMMON = ("LGPL-3", "LGPL-2.1", "GPL-3", "GPL-2", "Apache-2.0")
_SUPPLIED = tomllib.loads((HERE / "licences.toml").read_text())
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)

Section = tuple[str, str]


def write_notices(bundle: Bundle, others: Iterable[Section] = ()) -> Path:
    resources = bundle.site / "wordscope_resources"
    own = [
        resources / "CREDITS.md",
        resources / "fonts/OFL.txt",
        resources / "corpora/stop-words-licence.txt",
    ]
    sections = [
        ("Wordscope's examples, evaluation sets, stop words and typeface", _joined(own)),
        *_python(bundle),
        *sorted(_wheel(each) for each in distributions(path=[str(bundle.site)]) if each.name != "wordscope"),
        *others,
        *((name, _joined([Path("/usr/share/common-licenses", name)])) for name in _COMMON),
    ]
    rule = "=" * 79
    text = "".join(f"\n{rule}\n{title}\n{rule}\n\n{body}\n" for title, body in sections)
    path = bundle.folder / NAME
    path.write_text((HERE / "notices.txt").read_text() + text, encoding="utf-8")
    return path


def _python(bundle: Bundle) -> Iterator[Section]:
    for package in conda_packages(bundle.system):
        files = sorted(Path(package["extracted_package_dir"]).glob("info/licenses/**/*"))
        texts = [each for each in files if each.is_file() and each.suffix.lower() not in (".rtf", ".docx")]
        yield f"{package['name']} {package['version']} ({package['license']})", _terms(package["name"], texts)


def _wheel(package: Distribution) -> Section:
    about = package.metadata
    fields = ("License-Expression", "License", "Author", "Author-email", "Home-page", "Project-URL")
    lines = [f"{field}: {value}" for field in fields for value in about.get_all(field, [])]
    files = [Path(each.locate()) for each in package.files or () if _NOTICE.search(str(each))]
    texts = [each for each in files if each.is_file() and each.suffix not in (".py", ".pyc")]
    return f"{package.name.lower()} {package.version}", "\n".join([*lines, "", _terms(package.name, texts)])


def _terms(package: str, texts: list[Path]) -> str:
    supplied = _SUPPLIED["packages"].get(package.lower().replace("_", "-"), "")
    if not (terms := supplied.replace("$MIT", _SUPPLIED["MIT"]) or _joined(texts)):
        raise SystemExit(f"{package} holds no licence. Find its text, and add it to licences.toml.")
    return terms


def _joined(paths: Iterable[Path]) -> str:
    return "\n\n".join(dict.fromkeys(each.read_text("utf-8", errors="replace").strip() for each in paths))
