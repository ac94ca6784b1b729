"""Files as any part meets them: folders, atomic writes, archives, encodings, tables and the array cache."""
