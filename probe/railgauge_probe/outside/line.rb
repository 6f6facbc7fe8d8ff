# frozen_string_literal: true

require_relative "../clock"
require_relative "requests"
require_relative "routes"
require_relative "stopwatch"
require_relative "taps"

module RailgaugeProbe
  module Outside
    # One connection of a web client. It counts and times the calls, and fails one that has no answer.
    class Line
      # Only who knows this is served. The server sends it in place of a response, before the words of a refusal.
      TOKEN = RailgaugeProbe.setting("answers_token")
      RECORDING = RailgaugeProbe.setting("recording")
      KEPT_BODY_BYTES = RailgaugeProbe.setting("work") ? 1024 * 1024 : 0
      # Calls that differ only in their ids are announced once.
      REFUSED = {}

      attr_reader :port

      def self.of(socket)
        socket.instance_variable_get(:@railgauge_line) if socket.instance_variable_defined?(:@railgauge_line)
      end

      def self.hand(socket, line)
        socket.instance_variable_set(:@railgauge_line, line)
      end

      def initialize(host, port, answered)
        @host = host
        @port = port
        @answered = answered
        @began_at = Clock.now
        @stopwatch = Stopwatch.start
        @phase = :connecting
        @requests = Requests.new(KEPT_BODY_BYTES) { |head, body| found(head, body) }
      end

      def answered?
        @answered
      end

      # One that is answered must be connected by now.
      def attach(socket)
        @socket = socket
        Line.hand(socket, self)
        introduce if answered?
        socket.extend(Taps::PLAIN)
      end

      # Setting TLS up is the client's own work. The wait for a real host's connection may still be unbooked.
      def secure(ssl_socket)
        @stopwatch.restart if answered?
        @phase = :connecting
        Line.hand(ssl_socket, self)
        ssl_socket.extend(Taps::SECURE)
      end

      # A note for the server, before the client's own bytes: NUL, the length and JSON. It says when the connecting
      # would have begun, without the client's own work since.
      def tell(fields)
        @connecting_seconds ||= Clock.now - @began_at
        json = Record.json(fields.merge("began_at" => Clock.now - @connecting_seconds)).b
        IO.instance_method(:write).bind(@socket).call([0, json.bytesize].pack("CN") << json)
      end

      # The block writes, and gives the number of bytes if it could.
      def write(arguments)
        @stopwatch.restart if @phase == :reading
        @stopwatch.restart_for_new_action if @phase == :connecting
        @phase = :writing
        count = yield
        pass_on(arguments, count) if count.is_a?(Integer)
        count
      end

      def read(bytes)
        return bytes unless bytes.is_a?(String) && @requests.http?

        @stopwatch.book
        @phase = :reading
        refuse(bytes.b) if answered? && bytes.include?(TOKEN)
        bytes
      end

      private

      def introduce
        @socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, 1)
        fields = {"token" => TOKEN, "host" => Fence::HostNames.as_written(@host), "port" => port}
        fields["open"] = Routes.open_beside_answers?(fields["host"], port)
        fields["site"] = Fence::AppLine.own_lines.join("\n") if RECORDING
        tell(fields)
        @stopwatch.book
      end

      # HTTPX writes a buffer of its own, and keywords may follow.
      def pass_on(arguments, count)
        arguments.each do |argument|
          break if count.zero?

          bytes = argument.to_s.b.byteslice(0, count)
          count -= bytes.bytesize
          @requests << bytes
        end
      end

      def found(head, body)
        @stopwatch.count
        Work::Calls.see(head, body, port) if head && defined?(RailgaugeProbe::Work::Calls)
      end

      # It looks like a server that is down, as all that the fence refuses does.
      def refuse(bytes)
        shape, target, address, nearest = bytes.partition(TOKEN).last.chomp.force_encoding("UTF-8").split("\t")
        fields = {"address" => address, "nearest" => nearest}
        Fence::Refusals.announce("call", target) { Fence::AppLine.fields.merge(fields) } unless REFUSED[shape]
        REFUSED[shape] = true
        raise Errno::ECONNREFUSED, "Railgauge has no answer for #{target}"
      end
    end
  end
end
