maskfile_layer(USES base values crypto io json filter api rules config engine sql)
