maskfile_layer(USES base locales)
maskfile_embed_files(words prose::word_files prose/word_files.h)
