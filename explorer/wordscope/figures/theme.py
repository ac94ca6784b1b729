"""Colour roles. The chrome is one grey family and one accent; every other colour belongs to data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    name: str
    canvas: str
    panel: str
    gutter: str
    border: str
    track: str
    field: str
    segment: str
    text: str
    secondary: str
    hint: str
    accent: str
    selection: str
    on_accent: str
    danger: str
    heat_negative: str
    heat_zero: str
    heat_positive: str
    # The two sides of a comparison.
    source: str
    target: str
    clusters: tuple[str, ...]


# Every pair of these stays apart under each of the three kinds of colour blindness.
_HUES_ON_LIGHT = "#CA9821 #11B3AE #DE6C97 #7C9332 #A47F63 #805CC2 #007B32 #4D5F71 #A03C1C #008AB3"
_HUES_ON_DARK = "#E1AC34 #66DDD0 #D46796 #B9CE63 #B49076 #BD93FF #6FD07A #90A6BB #E77553 #2EA4CF"


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved this share of the way to `other`."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in channels).hex().upper()


LIGHT = Theme(
    name="light",
    canvas="#FFFFFF",
    panel="#F7F8FA",
    gutter="#DFE2E7",
    border="#CFD3DB",
    track="#ECEEF2",
    field="#FFFFFF",
    segment="#FFFFFF",
    text="#1A1D23",
    secondary="#4D5461",
    hint="#666D7A",
    accent="#3A5BD9",
    selection="#E8EDFD",
    on_accent="#FFFFFF",
    danger="#B3261E",
    heat_negative="#3B9AA8",
    heat_zero="#F7F8FA",
    heat_positive="#E58A4E",
    source="#1B7F4B",
    target="#9A6700",
    clusters=tuple(_HUES_ON_LIGHT.split()),
)

DARK = Theme(
    name="dark",
    canvas="#111317",
    panel="#191C21",
    gutter="#2A2E36",
    border="#353A44",
    track="#23272E",
    field="#23272E",
    segment="#3A404B",
    text="#E9EBEF",
    secondary="#A9AFBA",
    hint="#868D99",
    accent="#7C9CFF",
    selection="#232D4A",
    on_accent="#111317",
    danger="#F2948C",
    heat_negative="#1F7480",
    heat_zero="#191C21",
    heat_positive="#A85A24",
    source="#52C788",
    target="#F0BE4C",
    clusters=tuple(_HUES_ON_DARK.split()),
)
