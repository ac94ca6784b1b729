"""From UTF-8 bytes to tokens, from tokens to numbered forms, and from forms to the ids for training."""

from typing import Final

# What a character can be to the tokeniser. Those up to MARK are parts of words.
LETTER: Final = 0
DIGIT: Final = 1
MARK: Final = 2  # continues a word but cannot begin one
SPACE: Final = 3  # hyphens too: a phrase may span them
LINE_END: Final = 4
LINK: Final = 5  # joins two word characters, as an apostrophe does
COMMA: Final = 6
POINT: Final = 7
STOP: Final = 8  # always ends a sentence
PUNCTUATION: Final = 9
UNKNOWN: Final = 10  # not looked up yet

# What stands between a token and the one before it.
CLOSE: Final = 0
APART: Final = 1
NEW_SENTENCE: Final = 2

# The first entry of every table of forms or terms is the empty one, which stands for no word at all.
NOTHING: Final = 0
LONGEST_FORM: Final = 255
