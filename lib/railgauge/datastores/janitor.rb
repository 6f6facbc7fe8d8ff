# frozen_string_literal: true

require "securerandom"

module Railgauge
  module Datastores
    # A process that makes throwaway databases on request, and drops them all when Railgauge's end of its pipe closes.
    # It is in no watchdog's care, since it must outlive a killed Railgauge to do that.
    class Janitor
      # The script for one kind of server. It reads `NAME [TEMPLATE [optional]]` or `address`, and answers "ok" with
      # any results, or the cause.
      class Program < Value
        attr_reader :file #: String
        attr_reader :product #: String
        # The gem that it needs.
        attr_reader :driver #: String
        # What to check when a copy fails.
        attr_reader :hint #: String
      end

      # @rbs @program: Program
      # @rbs @prefix: String
      # @rbs @name_count: Integer
      # @rbs @requests: IO
      # @rbs @replies: IO
      # @rbs @pid: Integer

      #: (Program, ruby: System::Command, url: String, log: String) -> void
      def initialize(program, ruby:, url:, log:)
        @program = program
        @prefix = "railgauge_#{SecureRandom.hex(6)}"
        @name_count = 0
        input, @requests = IO.pipe
        @replies, output = IO.pipe
        command = ruby.with(argv: [*ruby.argv, program.file], env: ruby.env.merge("DATABASE_URL" => url))
        @pid = command.spawn(in: input, out: output, err: [log, "a"], pgroup: true)
        input.close
        output.close
      end

      #: () -> String
      def product = @program.product

      #: () -> String
      def new_name
        @name_count += 1
        format("%s_%03d", @prefix, @name_count)
      end

      # Replaces a database of the same name that was made here. A missing `optional` template gives an empty one.
      #: (String, template: String?, ?optional: bool) -> void
      def create(name, template:, optional: false)
        words = [name]
        words << template if template
        words << "optional" if template && optional
        ask(words)
      end

      # The host, or the folder of the socket, and the port at which the driver has found the server.
      #: () -> [String, Integer]
      def address
        host, port = ask(["address"])
        [host.to_s, port.to_i]
      end

      #: () -> void
      def close
        return if @requests.closed?

        @requests.close
        Process.wait(@pid)
        @replies.close
      end

      private

      #: (Array[String]) -> Array[String]
      def ask(words)
        reply = System::Utf8.scrubbed(exchange(words.join("\t")) || "the #{@program.driver} gem did not load")
        status, *results = reply.split("\t")
        return results if status == "ok"

        raise MeasureError.new("could not make a copy of the #{product} database: #{reply}", hint: @program.hint)
      end

      # Nil if the janitor has ended.
      #: (String) -> String?
      def exchange(request)
        @requests.puts(request)
        @replies.gets(chomp: true)
      rescue Errno::EPIPE
        nil
      end
    end
  end
end
