maskfile_layer(RUNS_ONCE USES base)
