# frozen_string_literal: true

require_relative "platform_case"

module Railgauge
  class PortsTest < Test
    include PlatformCase

    def test_free_ports_differ_and_are_closed
      ports = System::Ports.free(5)
      assert_equal 5, ports.uniq.size
      TCPServer.open("127.0.0.1", ports.first) { assert System::Ports.open?(ports.first) }
      refute System::Ports.open?(ports.first)
    end

    def test_outgoing_connections_are_those_to_other_programs
      sockets = [
        listener(3000),
        connection(3000, 50_001),
        connection(50_002, 3000),
        connection(50_003, 6379),
        connection(50_004, 5432),
        connection(50_005, 5432)
      ]
      on_platform(sockets:) { assert_equal [5432, 6379], System::Ports.outgoing([1]) }
    end

    def test_a_port_is_local_only_if_all_its_listeners_are
      sockets = [listener(3000), listener(4000), listener(4000, loopback: false), connection(50_001, 5432)]
      on_platform(sockets:) { assert_equal({3000 => true, 4000 => false}, System::Ports.listening([1])) }
    end

    def test_accepted_connections_are_counted_for_each_process
      sockets = [
        listener(3000),
        connection(50_001, 3000),
        connection(3000, 50_002, pid: 2),
        connection(3000, 50_003, pid: 2)
      ]
      on_platform(sockets:) { assert_equal [0, 2], System::Ports.accepted([1, 2], 3000) }
    end

    private

    def listener(port, loopback: true) = connection(port, 0).with(listening: true, loopback:)

    def connection(local_port, remote_port, pid: 1)
      System::SocketEntry.new(pid:, listening: false, local_port:, remote_port:, loopback: true)
    end
  end
end
