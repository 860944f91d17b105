# A game with no C++ compiler.
cmake_minimum_required(VERSION 3.21)
project(Game C)
find_package(Mote REQUIRED COMPONENTS c)
find_package(SDL2 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)
add_executable(from_c ../from_c.c)
target_compile_options(from_c PRIVATE -std=c99 -pedantic -Wall -Wextra -Werror)
target_link_libraries(from_c PRIVATE Mote::c SDL2::SDL2 OpenGL::GL)
