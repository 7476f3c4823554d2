maskfile_layer(USES base values crypto json)
