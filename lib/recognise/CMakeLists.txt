maskfile_layer(USES base locales values)
maskfile_embed_files(vocabulary vocabulary_files recognise/vocabulary.h)
