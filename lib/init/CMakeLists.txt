maskfile_layer(USES base values recognise crypto io json filter api rules config engine formats algorithms)
