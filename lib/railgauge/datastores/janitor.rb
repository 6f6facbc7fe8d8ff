# frozen_string_literal: true

require "securerandom"

module Railgauge
  module Datastores
    # A process that makes throwaway databases on request, and drops them all when Railgauge's end of its pipe closes.
    # It is in no watchdog's care, since it must outlive a killed Railgauge to do that.
    class Janitor
      # The script for one kind of server. probe/janitors/janitor.rb has the requests and their answers.
      class Program < Value
        attr_reader :file #: String
        attr_reader :product #: String
        # The gem that it needs.
        attr_reader :driver #: String
        # What to check after a failure that comes with no hint of its own.
        attr_reader :hint #: String
      end

      # The room that a database takes.
      class Size < Value
        attr_reader :bytes #: Integer
        # Where the server keeps its data, if it tells.
        attr_reader :folder #: String?
      end

      # By its name, the digest of each template that has been looked at.
      attr_reader :digests #: Hash[String, String?]

      # @rbs @program: Program
      # @rbs @lock: Thread::Mutex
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
        @digests = {}
        @lock = Mutex.new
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
      def new_name = format("%s_%03d", @prefix, @lock.synchronize { @name_count += 1 })

      # All that the driver may dial. Asking connects to none.
      #: () -> Array[Server]
      def servers = ask("servers").each_slice(2).map { |host, port| Server.new(host: host.to_s, port: port.to_i) }

      # The one that it has reached.
      #: () -> Server
      def server
        host, port, address, identity, role = ask("server")
        Server.new(host: host.to_s, port: port.to_i, address: address.to_s, identity: identity.to_s, role: role.to_s)
      end

      # Nil if there is no such database.
      #: (String) -> Size?
      def size(original)
        bytes, folder = ask("size", original)
        Size.new(bytes: bytes.to_i, folder:) if bytes
      end

      # Copies a database of the user's, which may be in use. Gives what the user should know of the copy.
      #: (String, original: String) -> Array[String]
      def copy(name, original:) = ask("copy", name, original)

      # From a template that was made here, or else empty. Replaces a database of the same name.
      #: (String, template: String?) -> void
      def create(name, template:) = ask("create", *[name, template].compact)

      # Sets about a `create` that is to follow.
      #: (String, template: String) -> void
      def prepare(name, template:) = ask("prepare", name, template)

      # Writes one of its own to a file, and gives whether that is worn. Nil if it cannot.
      #: (String, file: String) -> bool?
      def export(name, file:) = ask("export", name, file).first&.then { |worn| worn == "true" }

      # Makes one from such a file, of a copy of that template. False if it cannot.
      #: (String, template: String, file: String) -> bool
      def import(name, template:, file:) = ask("import", name, template, file) == ["true"]

      # Makes a template of a copy that a program has changed.
      #: (String, copy: String) -> void
      def keep(name, copy:) = ask("keep", name, copy)

      #: () -> void
      def close
        return if @requests.closed?

        @requests.close
        Process.wait(@pid)
        @replies.close
      end

      private

      #: (*String) -> Array[String]
      def ask(*words)
        reply = exchange(words.join("\t")) || "failed\tthe #{@program.driver} gem did not load"
        status, *results = System::Utf8.scrubbed(reply).split("\t")
        return results if status == "ok"

        cause, hint = results
        message = "could not make a copy of the #{product} database: #{System::Masking::Known.scrub(cause.to_s)}"
        raise InputError.new(message, hint:) if status == "refused"

        raise MeasureError.new(message, hint: hint || @program.hint)
      end

      # Nil if the janitor has ended.
      #: (String) -> String?
      def exchange(request)
        @lock.synchronize do
          @requests.puts(request)
          @replies.gets(chomp: true)
        end
      rescue Errno::EPIPE
        nil
      end
    end
  end
end
