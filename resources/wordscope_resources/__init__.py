"""Fonts, icons, the style sheet, examples and evaluation sets. CREDITS.md names their makers."""

from pathlib import Path


def resource(name: str) -> Path:
    return Path(__file__).parent / name
