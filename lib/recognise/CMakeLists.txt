maskfile_layer(USES base locales values)
maskfile_embed_files(vocabulary vocabulary_files recognise/vocabulary.h)
maskfile_embed_files(name_words name_word_files recognise/name_words.h)
