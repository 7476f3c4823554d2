include(GNUInstallDirs)

# The program describes itself, so the man page and the completions cannot drift from it.
set(manuals ${PROJECT_BINARY_DIR}/manuals)
file(MAKE_DIRECTORY ${manuals})
add_custom_command(
  OUTPUT ${manuals}/maskfile.1.gz ${manuals}/maskfile.bash ${manuals}/_maskfile ${manuals}/maskfile.fish
  COMMAND maskfile manual > maskfile.1
  COMMAND gzip -9nf maskfile.1
  COMMAND maskfile completions bash > maskfile.bash
  COMMAND maskfile completions zsh > _maskfile
  COMMAND maskfile completions fish > maskfile.fish
  WORKING_DIRECTORY ${manuals}
  DEPENDS maskfile
  COMMENT "Writing the man page and shell completions")
add_custom_target(manuals DEPENDS ${manuals}/maskfile.1.gz)
# A sanitized program may need special care to start, and is never installed.
if(NOT MASKFILE_SANITIZE)
  set_target_properties(manuals PROPERTIES EXCLUDE_FROM_ALL FALSE)
endif()

# Libraries from outside the system's folders are still found once installed.
set_target_properties(maskfile PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
install(TARGETS maskfile)
install(FILES lib/plugin/maskfile_plugin.h TYPE INCLUDE)
install(FILES docs/format.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/maskfile)
install(FILES ${manuals}/maskfile.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manuals}/maskfile.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME maskfile)
install(FILES ${manuals}/maskfile.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in one folder under /usr and in another everywhere else.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${manuals}/_maskfile\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
install(FILES README.md CREDITS TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN *.key EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The maskfile maintainers" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "Replaces the personal data in production extracts and changes no other byte.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
