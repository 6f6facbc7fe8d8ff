# frozen_string_literal: true

require "securerandom"

module Railgauge
  module Datastores
    # A process that makes throwaway databases on request, and drops them all when Railgauge's end of its pipe closes.
    # It is in no watchdog's care, since it must outlive a killed Railgauge to do that.
    class Janitor
      # The script for one kind of server. It reads `NAME [TEMPLATE [optional]]`, and answers "ok" or the cause.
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
        @requests.puts(words.join("\t"))
        reply = @replies.gets(chomp: true) || "the #{@program.driver} gem did not load"
        return if reply == "ok"

        message = "could not make a copy of the #{@program.product} database: #{reply}"
        raise MeasureError.new(message, hint: @program.hint)
      end

      #: () -> void
      def close
        return if @requests.closed?

        @requests.close
        Process.wait(@pid)
        @replies.close
      end
    end
  end
end
