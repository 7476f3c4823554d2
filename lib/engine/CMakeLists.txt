maskfile_layer(USES base values crypto io json filter api rules config LINKS Threads::Threads)
