maskfile_layer(USES base values crypto json api rules LINKS ${CMAKE_DL_LIBS})
