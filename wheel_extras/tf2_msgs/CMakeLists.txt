# /tf's message has no wheel. The same name and field give the type hash that ROS's own has.
# Only setup.py builds this, and only on the wheels.
cmake_minimum_required(VERSION 3.20)
project(tf2_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(geometry_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME} msg/TFMessage.msg DEPENDENCIES geometry_msgs)
include(../../cmake/drop_missing_includes.cmake)
ament_package()
