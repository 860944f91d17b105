# How folders become layers, layers become libraries, and programs are built.

function(mote_compile_settings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MOTE_UNITY} UNITY_BUILD_BATCH_SIZE 16)
    if(MOTE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>) # It takes a batch's files for headers.
    endif()
    # Scalar is always built, to compare with. The kernels keep vectors in structs, which SVE and RVV don't allow, and the
    # oldest instruction sets would only add build time.
    set(unwanted HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
    if(MOTE_SANITIZED)
        string(APPEND unwanted |HWY_SSE4|HWY_AVX3_DL)
        target_compile_definitions(${target} PRIVATE MOTE_CHECKS_ASSERTIONS)
    else()
        # Or the linker may take the game's copy of a glm function, compiled with fused multiply-add.
        target_compile_definitions(${target} PRIVATE GLM_FORCE_INLINE)
    endif()
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ALL_ATTAINABLE "HWY_DISABLED_TARGETS=(${unwanted})")
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise /bigobj /permissive- /DNOMINMAX /D_CRT_SECURE_NO_WARNINGS)
        # Microsoft's compiler fuses no multiply with an add under /fp:precise, but clang-cl does.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        # A multiply and an add that were fused on one instruction set would give other bits than on the rest.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wconversion
                               $<$<BOOL:${MOTE_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC doesn't align Windows's stack for AVX, and yet moves vectors to it as if it did.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj,-muse-unaligned-vector-move)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # GCC's generic tuning clears small structs with `rep stos`, which is slow to start; this one uses plain stores.
        # The code still runs on any x86-64.
        target_compile_options(${target} PRIVATE -mtune=skylake)
    endif()
endfunction()

# Halves the build time of code that only calls the libraries.
function(mote_optimize_less target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:$<IF:$<BOOL:${MOTE_SANITIZED}>,-O0,-O1>>)
    endif()
endfunction()

# Each NAME.glsl of the folder can be included as "NAME.glsl.inc", which is its text as a string literal.
function(mote_embed_shaders target folder)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
    set(generated ${PROJECT_BINARY_DIR}/shaders/${target})
    foreach(shader IN LISTS shaders)
        get_filename_component(name ${shader} NAME)
        file(READ ${shader} text)
        file(CONFIGURE OUTPUT ${generated}/${name}.inc CONTENT "R\"glsl(@text@)glsl\"\n" @ONLY)
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
    target_include_directories(${target} PRIVATE ${generated})
endfunction()

# What to compile for a layer. Highway compiles a kernel's file once for each instruction set, by including it again,
# so kernels can't join CMake's batches. They get a batch of their own, since most of their time goes into headers.
function(mote_layer_sources result name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(kernels)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} marks REGEX "HWY_TARGET_INCLUDE|_IMPLEMENTATION")
        if(marks MATCHES HWY)
            list(APPEND kernels ${source})
        elseif(marks)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # stb is set up by macros.
        endif()
    endforeach()
    set_property(GLOBAL APPEND PROPERTY MOTE_KERNELS ${kernels})

    if(kernels AND MOTE_UNITY)
        list(REMOVE_ITEM sources ${kernels})
        list(TRANSFORM kernels REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
        string(JOIN "" includes ${includes})
        set(kernels ${PROJECT_BINARY_DIR}/kernels/${name}.cpp)
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernel_batch.cpp.in ${kernels} @ONLY)
        list(APPEND sources ${kernels})
        set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    if(kernels AND MOTE_SANITIZED)
        # Checking each reference to a vector takes minutes a file to compile. Loads and stores are still checked.
        set_property(SOURCE ${kernels} PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize-address-use-after-scope
                     -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr -Qunused-arguments)
    endif()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# One row of layers.txt. mote-headers-NAME is what its users see, and mote-public-NAME the public part of that.
function(mote_layer name folder library uses hides needs)
    foreach(column uses hides needs)
        string(REPLACE "," ";" ${column} ${${column}})
        list(REMOVE_ITEM ${column} -)
    endforeach()
    list(TRANSFORM needs PREPEND MoteNeeds::)
    set(public ${uses} ${hides})
    list(TRANSFORM public PREPEND mote-public-)
    list(TRANSFORM uses PREPEND mote-headers-)
    list(TRANSFORM hides PREPEND mote-headers-)
    add_library(mote-public-${name} INTERFACE)
    target_include_directories(mote-public-${name} INTERFACE ${folder}/include)
    target_link_libraries(mote-public-${name} INTERFACE glm::glm ${public})
    add_library(mote-headers-${name} INTERFACE)
    file(GLOB subfolders LIST_DIRECTORIES true ${folder}/*)
    list(FILTER subfolders EXCLUDE REGEX "\\.[a-z]+$")
    target_include_directories(mote-headers-${name} INTERFACE ${folder} ${subfolders})
    target_link_libraries(mote-headers-${name} INTERFACE mote-public-${name} ${uses})

    mote_layer_sources(sources ${name} ${folder})
    add_library(mote-layer-${name} OBJECT EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(mote-layer-${name} PRIVATE mote-headers-${name} ${hides} fmt::fmt ${needs})
    mote_compile_settings(mote-layer-${name})
    mote_embed_shaders(mote-layer-${name} ${folder})

    target_sources(mote-${library} PRIVATE $<TARGET_OBJECTS:mote-layer-${name}>)
    target_link_libraries(mote-${library} PRIVATE fmt::fmt ${needs})
    set(public_folder ${PROJECT_SOURCE_DIR}/${folder}/include)
    if(EXISTS ${public_folder})
        target_include_directories(mote-${library} PUBLIC $<BUILD_INTERFACE:${public_folder}>)
        set_property(TARGET mote-${library} APPEND PROPERTY MOTE_HEADERS ${public_folder}/mote)
    endif()
endfunction()

# The layers of layers.txt that belong to this library, on top of the libraries that follow the name. In another
# project, it is built only if something links to it.
function(mote_library name)
    add_library(mote-${name} STATIC)
    add_library(Mote::${name} ALIAS mote-${name})
    target_link_libraries(mote-${name} PUBLIC glm::glm ${ARGN})
    set(table ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/layers.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(STRINGS ${table} rows REGEX "^[a-z]+ +[^ ]+ +${name} ")
    foreach(row IN LISTS rows)
        separate_arguments(columns UNIX_COMMAND ${row})
        mote_layer(${columns})
    endforeach()
    set_target_properties(mote-${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib EXPORT_NAME ${name}
                          EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
    mote_compile_settings(mote-${name})
endfunction()

# Code that several programs share.
function(mote_parts name)
    add_library(${name} STATIC ${ARGN})
    target_link_libraries(${name} PUBLIC Mote::engine)
    mote_compile_settings(${name})
endfunction()

function(mote_program name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    mote_compile_settings(${name})
    if(MSVC)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows.manifest)
    elseif(WIN32)
        target_sources(${name} PRIVATE $<TARGET_OBJECTS:mote-manifest>)
    endif()
    if(WIN32)
        # As much stack as on Linux, which the limits on nesting count on.
        target_link_options(${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
    endif()
endfunction()
