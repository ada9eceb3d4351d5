cmake_minimum_required(VERSION 3.25)
project(redline VERSION 0.1.0 DESCRIPTION "Level editor and debug visualizer for grid puzzle games"
        LANGUAGES C CXX)

option(REDLINE_GRAPHICS "Build the editor and `redline render`, which need GL and Dear ImGui" ON)
option(REDLINE_TESTS "Build the tests and benchmarks" ON)
option(REDLINE_WARNINGS_AS_ERRORS "Stop at the first compiler warning" OFF)
set(REDLINE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=")

include(cmake/compiler.cmake)
include(cmake/embed.cmake)
add_subdirectory(third_party)
add_subdirectory(core)
add_subdirectory(editor)
if(REDLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
