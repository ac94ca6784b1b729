"""Models in the window: opening, saving, recent files and downloads."""

RECENT = "models/recent"
