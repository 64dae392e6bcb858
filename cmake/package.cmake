# `cmake --install`, the CMake package and the .deb.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(manual "${PROJECT_BINARY_DIR}/lifesim.1")
add_custom_command(OUTPUT "${manual}.gz" COMMAND lifesim-manual "${manual}" COMMAND gzip -9nf "${manual}"
                   DEPENDS lifesim-manual VERBATIM)
add_custom_target(lifesim_manual_page ALL DEPENDS "${manual}.gz")
# Building the program alone is then enough to install.
add_dependencies(lifesim lifesim_library lifesim_manual_page)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/lifesim")
write_basic_package_version_file(lifesim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS lifesim COMPONENT lifesim)
install(TARGETS lifesim_library EXPORT lifesim COMPONENT lifesim)
install(EXPORT lifesim NAMESPACE lifesim:: FILE lifesim-config.cmake DESTINATION "${package_folder}" COMPONENT lifesim)
install(FILES "${PROJECT_BINARY_DIR}/lifesim-config-version.cmake" DESTINATION "${package_folder}" COMPONENT lifesim)
install(DIRECTORY sim/api/include/ TYPE INCLUDE COMPONENT lifesim)
install(FILES "${manual}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT lifesim)
install(FILES README.md TYPE DOC COMPONENT lifesim)
install(DIRECTORY docs examples TYPE DOC COMPONENT lifesim)
if(TARGET lifesim-mpi)
  install(TARGETS lifesim-mpi COMPONENT mpi OPTIONAL)
endif()

# The deb component is for the .deb alone.
set(changelog "${PROJECT_BINARY_DIR}/changelog")
add_custom_command(OUTPUT "${changelog}.gz" COMMAND "${CMAKE_COMMAND}" -E copy cmake/deb/changelog "${changelog}"
                   COMMAND gzip -9nf "${changelog}" DEPENDS cmake/deb/changelog
                   WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(lifesim_changelog ALL DEPENDS "${changelog}.gz")
install(FILES "${changelog}.gz" TYPE DOC COMPONENT deb EXCLUDE_FROM_ALL)
install(FILES cmake/deb/lintian-overrides DESTINATION share/lintian/overrides RENAME lifesim
        COMPONENT deb EXCLUDE_FROM_ALL)

# The .deb leaves out the mpi component, so that it does not depend on MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};lifesim;lifesim;/" "${PROJECT_BINARY_DIR};lifesim;deb;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lifesim developers")
set(CPACK_PACKAGE_DESCRIPTION "Plays millions of games of the SpongeBob, classic and Trouble editions, or of
your own board, and reports who wins, with an interval on every figure.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
file(WRITE "${PROJECT_BINARY_DIR}/triggers" "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/triggers")
set(CPACK_POST_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/deb/remove_scripts.cmake")
include(CPack)
