<?xml version="1.0" encoding="UTF-8"?>
<!-- over_udp.xml, for a game's nodes with discovery:=localhost. That alone keeps them from seeking other
     machines, but not from answering one that names this one in its ROS_STATIC_PEERS. -->
<dds xmlns="http://www.eprosima.com">
  <profiles>
    <participant profile_name="this_host_only" is_default_profile="true">
      <rtps>
        <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
        <builtin>
          <discovery_config>
            <ignoreParticipantFlags>FILTER_DIFFERENT_HOST</ignoreParticipantFlags>
          </discovery_config>
        </builtin>
      </rtps>
    </participant>
  </profiles>
</dds>
