from wordscope.wording import counted, duration, listed, short_count  # noqa
