maskfile_layer(RUNS_ONCE USES base locales values crypto io json filter api rules)
