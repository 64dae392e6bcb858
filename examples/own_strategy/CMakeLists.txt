cmake_minimum_required(VERSION 3.22)
project(own_strategy LANGUAGES CXX)

set(LIFESIM_GIT_URL "" CACHE STRING "Build lifesim from this repository instead of finding it installed")
set(LIFESIM_GIT_TAG main CACHE STRING "The branch, tag or commit to build")

if(LIFESIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lifesim GIT_REPOSITORY "${LIFESIM_GIT_URL}" GIT_TAG "${LIFESIM_GIT_TAG}")
  FetchContent_MakeAvailable(lifesim)
else()
  find_package(lifesim 1.0 REQUIRED)
endif()

add_executable(own_strategy main.cpp)
target_link_libraries(own_strategy PRIVATE lifesim::lifesim)
