# frozen_string_literal: true

require "socket"
require_relative "fence_case"

module Railgauge
  # Every address here is a listener of the test's own. NAME has an empty label, so no resolver would send it anywhere.
  class ProbeSocketFenceTest < Test
    include FenceCase

    NAME = "metrics..invalid"
    CONNECTIONS = <<~RUBY.lines(chomp: true)
      TCPSocket.new("localhost", TCP).close
      TCPSocket.open("127.0.0.1", TCP.to_s).close
      Socket.tcp("127.0.0.1", TCP, connect_timeout: 5).close
      Socket.new(:INET, :STREAM).connect(Socket.sockaddr_in(TCP, "127.0.0.1"))
      Socket.new(:INET, :STREAM).connect_nonblock(Socket.sockaddr_in(TCP, "127.0.0.1"), exception: false)
      Addrinfo.tcp("127.0.0.1", TCP).connect.close
      Net::HTTP.new("127.0.0.1", TCP, nil).start.finish
      UNIXSocket.new(PATH).close
    RUBY
    DATAGRAMS = <<~RUBY.lines(chomp: true)
      UDPSocket.new.send("x", 0, "127.0.0.1", UDP) == 1 or raise
      UDPSocket.new.send("x", 0, Socket.sockaddr_in(UDP, "127.0.0.1"))
      UDPSocket.new.sendmsg("x", 0, Socket.sockaddr_in(UDP, "127.0.0.1"))
      socket = UDPSocket.new; socket.connect("127.0.0.1", UDP); 3.times { socket.send("x", 0); socket.write("x") }
    RUBY

    def setup
      super
      @tcp = TCPServer.new("127.0.0.1", 0)
      @unix = UNIXServer.new("#{scratch}/s")
      @udp = UDPSocket.new.tap { |socket| socket.bind("127.0.0.1", 0) }
    end

    def teardown
      [@tcp, @unix, @udp].each(&:close)
      super
    end

    def test_connections_are_refused_and_datagrams_dropped_under_either_guard
      %w[probe kernel].each do |guard|
        ended = outcomes(CONNECTIONS + DATAGRAMS, before: addresses, guard:)
        assert_all_end "Errno::ECONNREFUSED", ended.except(*DATAGRAMS)
        assert_all_end "done", ended.slice(*DATAGRAMS)
        assert_nil IO.select([@tcp, @unix, @udp], nil, nil, 0)

        targets = ["localhost:#{port(@tcp)}", "127.0.0.1:#{port(@tcp)}", @unix.path, "127.0.0.1:#{port(@udp)}"]
        assert_equal targets.zip([1, 2, 8, 9].map { |line| "program.rb:#{line}" }).to_h, refused_lines
      end
    end

    def test_what_is_allowed_is_reached
      open = {reachable: [@tcp, @udp].map { |socket| "localhost:#{port(socket)}" }, writable: @unix.path}
      assert_all_end "done", outcomes(CONNECTIONS + DATAGRAMS, before: addresses, **open)
      assert_equal 3, IO.select([@tcp, @unix, @udp], nil, nil, 0).first.size
      assert_empty events("refused")
    end

    def test_a_host_is_named_as_it_was_written_and_never_looked_up
      expected = {
        "TCPSocket.new(NAME, 1)" => "Errno::ECONNREFUSED",
        "Socket.tcp(NAME, 2)" => "Errno::ECONNREFUSED",
        "UDPSocket.new.send('x', 0, NAME, 3)" => "done",
        "UDPSocket.new(Addrinfo.ip(NAME).afamily).connect(NAME, 4)" => "done",
        "UDPSocket.new.connect(Socket.getaddrinfo(NAME, nil)[0][3], 5)" => "done",
        "UDPSocket.new.connect(NAME, 53)" => "Errno::ECONNREFUSED"
      }
      assert_equal expected, outcomes(expected.keys, before: addresses)
      assert_equal [1, 2, 3, 4, 5, 53].map { |port| "#{NAME}:#{port}" }, refused_lines.keys
    end

    def test_the_program_reaches_its_own_listeners_and_its_server
      child = "server = TCPServer.new('127.0.0.1', 0); puts server.addr[1]; STDOUT.flush; server.accept"
      unguarded = ["env", "-u", "RUBYOPT", RbConfig.ruby, "-rsocket", "-e", child]
      lines = [
        "server = TCPServer.new('127.0.0.1', 0); TCPSocket.new('127.0.0.1', server.addr[1])",
        "server = UNIXServer.new('own'); UNIXSocket.new('own')",
        "own = UDPSocket.new; own.bind('127.0.0.1', 0); UDPSocket.new.send('x', 0, '127.0.0.1', own.addr[1]); " \
          "IO.select([own], nil, nil, 60) or raise",
        "TCPSocket.new('localhost', TCP)"
      ]
      lines << "TCPSocket.new('127.0.0.1', IO.popen(#{unguarded}).gets.to_i)" if File.exist?("/proc/net/tcp")
      assert_all_end "done", outcomes(lines, before: addresses, port: port(@tcp))
      assert_empty events("refused")
    end

    def test_clients_in_c_are_judged_without_loading_sockets
      drivers = <<~RUBY
        module Hiredis; module Ext; class Connection; def connect(*) end; end; end; end
        module Curl; class Multi; def add(easy) end; end; end
      RUBY
      lines = [
        "Hiredis::Ext::Connection.new.connect('127.0.0.1', #{port(@tcp)})",
        "Curl::Multi.new.add(Struct.new(:url).new('https://me:secret@#{NAME}/path'))"
      ]
      before = "require #{write("slot/drivers.rb", drivers).inspect}"
      ended = outcomes([*lines, "defined?(Socket) and raise"], before:)
      assert_equal ["Errno::ECONNREFUSED"] * 2 + ["done"], ended.values
      assert_equal ["127.0.0.1:#{port(@tcp)}", "#{NAME}:443"], refused_lines.keys
    end

    private

    def port(socket) = socket.local_address.ip_port

    def addresses
      "require 'net/http'; TCP = #{port(@tcp)}; UDP = #{port(@udp)}; PATH = #{@unix.path.inspect}; NAME = '#{NAME}'"
    end
  end
end
