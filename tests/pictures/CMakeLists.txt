add_executable(redline-pictures main.cpp)
redline_compile(redline-pictures 0)
set_target_properties(redline-pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
target_link_libraries(redline-pictures PRIVATE test_driver)
