rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 2633333333
  files:
  - duration:
      nanoseconds: 2633333333
    message_count: 363
    path: M05.mcap
    starting_time:
      nanoseconds_since_epoch: 1000000000
  message_count: 363
  relative_file_paths:
  - M05.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1000000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 5
    topic_metadata:
      name: /docking_planner/setup
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 1\n  durability: 1\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/DockingSetup
      type_description_hash: 
        RIHS01_06eea946dc11246f64a5f2568b27c63c42e4886a67087c94f628932567740d80
  - message_count: 33
    topic_metadata:
      name: /docking_planner/status
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 1\n  durability: 1\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/DockingStatus
      type_description_hash: 
        RIHS01_2edead394d8410f30a5a34f3e779b55d3184b14cd9bdba45ee0c4d0e4482c003
  - message_count: 159
    topic_metadata:
      name: /ship_state
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 100\n  durability: 2\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/ShipState
      type_description_hash: 
        RIHS01_334a9bd17bc742147c105d2aea09176bd65105dd9262b33cf57d7183189b7ac9
  - message_count: 2
    topic_metadata:
      name: /docking_planner/events
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 100\n  durability: 2\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/DockingEvent
      type_description_hash: 
        RIHS01_f956fb448399d166d3a232587881094aad33913ef825841619776b807ec4b22f
  - message_count: 6
    topic_metadata:
      name: /docking_planner/plan
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 1\n  durability: 1\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/DockingPlan
      type_description_hash: 
        RIHS01_6b34aaa67967786508b2e0dbbea2cf5d28284940e9fb191562c33a338cb1f517
  - message_count: 158
    topic_metadata:
      name: /cmd_ship
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:
        {nsec: 0, sec: 0}\n  depth: 100\n  durability: 2\n  history: 1\n  lifespan:
        {nsec: 0, sec: 0}\n  liveliness: 1\n  liveliness_lease_duration: {nsec: 0,
        sec: 0}\n  reliability: 1"
      serialization_format: cdr
      type: samp_se_autopilot/msg/ShipCommand
      type_description_hash: 
        RIHS01_a972d8361c5366b08c96e0d95290b4bcd07fd779ee4282358314c0044ac3cc67
  version: 8
