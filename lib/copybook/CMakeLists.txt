maskfile_layer(USES base values)
