maskfile_layer(USES base locales values)
