"""From files of every kind to documents of UTF-8 text."""
