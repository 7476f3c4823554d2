maskfile_layer(RUNS_ONCE USES base values crypto io json filter api rules config engine)
