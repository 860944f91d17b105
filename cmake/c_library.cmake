# libmote, the shared library with the C interface. It has the static libraries inside, and exports only `mote_*`.
set(folder ${PROJECT_SOURCE_DIR}/modules/particles/c)
file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
add_library(mote-c SHARED ${sources})
add_library(Mote::c ALIAS mote-c)
mote_compile_settings(mote-c)
target_include_directories(mote-c PUBLIC $<BUILD_INTERFACE:${folder}/include>)
target_link_libraries(mote-c PRIVATE Mote::gl mote-headers-core)
target_compile_definitions(mote-c PRIVATE MOTE_BUILDS_C MOTE_VERSION="${PROJECT_VERSION}")
# On Windows the prefix keeps its files apart from those of mote.exe. Its users need no C++.
set_target_properties(mote-c PROPERTIES OUTPUT_NAME mote PREFIX lib IMPORT_PREFIX lib SOVERSION 1 EXPORT_NAME c
                      INTERFACE_COMPILE_FEATURES "" MOTE_HEADERS ${folder}/include/mote
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
if(APPLE)
    target_link_options(mote-c PRIVATE LINKER:-exported_symbol,_mote_*)
elseif(NOT WIN32)
    target_link_options(mote-c PRIVATE LINKER:--version-script=${folder}/exports.map)
endif()
