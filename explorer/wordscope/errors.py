"""The one kind of error that is the user's to fix."""


class WordscopeError(Exception):
    """A problem with the input, told in one line that names the cause and, where it can, the cure."""
