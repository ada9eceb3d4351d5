cmake_minimum_required(VERSION 3.25)
project(pairs LANGUAGES CXX)

find_package(redline REQUIRED)

add_executable(pairs main.cpp)
target_link_libraries(pairs PRIVATE redline::core)
