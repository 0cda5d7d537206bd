<?xml version="1.0" encoding="UTF-8"?>
<!-- Our nodes receive over UDP. With Fast DDS's shared memory, killing any listener, such as a recorder
     or RViz, now and then stops a publisher's messages to all the others for seconds. -->
<dds xmlns="http://www.eprosima.com">
  <profiles>
    <participant profile_name="over_udp" is_default_profile="true">
      <rtps>
        <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
      </rtps>
    </participant>
  </profiles>
</dds>
