maskfile_layer(USES base locales values crypto io json api)
