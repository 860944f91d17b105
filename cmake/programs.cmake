# The mote command and the editor.
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
endif()
if(TARGET PkgConfig::imgui)
    mote_dependency(imgui PkgConfig::imgui ${CMAKE_DL_LIBS})
else()
    find_package(imgui CONFIG QUIET)
    if(imgui_FOUND)
        mote_dependency(imgui imgui::imgui ${CMAKE_DL_LIBS})
    else()
        message(STATUS "The editor and two samples need Dear ImGui, and are left out; scripts/packages installs it")
    endif()
endif()

# What both are made of: the importers, films, and the way to the installed files.
file(GLOB sources CONFIGURE_DEPENDS modules/particles/import/*.cpp cli/common/*.cpp)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/mote)
mote_parts(mote-tools ${sources})
target_include_directories(mote-tools PUBLIC modules/particles/import cli/common)
target_compile_definitions(mote-tools PUBLIC MOTE_VERSION="${PROJECT_VERSION}"
                           PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MOTE_DATA_FROM_BIN="${data_from_bin}")
target_link_libraries(mote-tools PUBLIC mote-headers-nodes fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE GIF::GIF TIFF::TIFF ZLIB::ZLIB pugixml::pugixml MoteNeeds::yaml SDL2::SDL2)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
mote_program(mote ${sources})
target_link_libraries(mote PRIVATE mote-tools CLI11::CLI11)

if(TARGET MoteNeeds::imgui)
    file(GLOB sources CONFIGURE_DEPENDS editor/*/*.cpp)
    mote_parts(mote-editor-parts ${sources})
    target_include_directories(mote-editor-parts PUBLIC editor)
    target_link_libraries(mote-editor-parts PUBLIC mote-tools MoteNeeds::imgui SDL2::SDL2 MoteNeeds::opengl
                          PRIVATE MoteNeeds::yaml)
    mote_optimize_less(mote-editor-parts)
    mote_program(mote-editor editor/main.cpp)
    target_link_libraries(mote-editor PRIVATE mote-editor-parts CLI11::CLI11)
    mote_optimize_less(mote-editor)
endif()
