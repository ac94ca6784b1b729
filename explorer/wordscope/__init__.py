"""See what word2vec learns from your text."""

import wordscope_kernels
from wordscope.disk.folders import cache_folder

wordscope_kernels.cache_root = cache_folder("kernels")
