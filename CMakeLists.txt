cmake_minimum_required(VERSION 3.20)
project(samp_se_autopilot)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(diagnostic_msgs REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces}
  DEPENDENCIES diagnostic_msgs geometry_msgs std_msgs)
include(cmake/drop_missing_includes.cmake)

# rosidl has already called ament_python_install_package, and a second call is an
# error, so our modules go into the package that it made.
install(DIRECTORY ${PROJECT_NAME}/ DESTINATION ${PYTHON_INSTALL_DIR}/${PROJECT_NAME}
  PATTERN __pycache__ EXCLUDE)
foreach(node autopilot docking_planner plane_sim samp_bridge ship_sim space_engineers_bridge
    replayed_controller turbulence visualizer)
  install(PROGRAMS scripts/node DESTINATION lib/${PROJECT_NAME} RENAME ${node})
endforeach()
install(PROGRAMS scripts/samp-se DESTINATION bin)
install(DIRECTORY config game launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

if(BUILD_TESTING)
  add_test(NAME pytest COMMAND python3 -m pytest WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
