if(NOT TARGET redline::core)
  include(${CMAKE_CURRENT_LIST_DIR}/third_party/core.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/redline-targets.cmake)
endif()
