# A game that takes Mote in: installed, or from the git URL in MOTE_URL. tests/package/run builds it both ways.
cmake_minimum_required(VERSION 3.21)
project(Game CXX)

if(MOTE_URL)
    include(FetchContent)
    FetchContent_Declare(Mote GIT_REPOSITORY ${MOTE_URL} GIT_TAG ${MOTE_COMMIT})
    FetchContent_MakeAvailable(Mote)
else()
    find_package(Mote 1.0 REQUIRED COMPONENTS particles engine)
    add_executable(picture picture.cpp)
    target_link_libraries(picture PRIVATE Mote::engine)
endif()

add_executable(server server.cpp)
target_link_libraries(server PRIVATE Mote::particles)
