# frozen_string_literal: true

require "llhttp"
require "rbconfig"

module Railgauge
  module Outside
    module Wire
      # A Server that replays in a process of its own, so that answering never holds up the users who are being timed.
      class ServerProcess
        PROGRAM = "Railgauge::Outside::Wire::ServerProcess.serve(*ARGV)" #: String
        GREETING = /^serving (\d+) (\S+)$/ #: Regexp
        PATIENCE_SECONDS = 60.0 #: Float
        POLL_SECONDS = 0.005 #: Float

        attr_reader :port #: Integer
        attr_reader :token #: String

        # @rbs @log: String
        # @rbs @child: System::Child

        # What the process does. All is loaded first, so that no call waits for that.
        #: (String) -> void
        def self.serve(file)
          System::Utf8.adopt
          [Outside, Wire].each { |namespace| namespace.constants.each { |name| namespace.const_get(name) } }
          server = Server.new(Replayer.new(Marshal.load(File.binread(file))))
          $stdout.syswrite("serving #{server.port} #{server.token}\n")
          sleep
        end

        #: (Answers, folder: String) -> void
        def initialize(answers, folder:)
          file = File.join(folder, "answers")
          File.binwrite(file, Marshal.dump(answers))
          @log = File.join(folder, "answers.log")
          File.write(@log, "")
          @child = System::Child.new(command(file), output: @log)
          greeting = await_greeting
          @port = greeting[1].to_i
          @token = greeting[2].to_s
        end

        # Nil while it runs.
        #: () -> String?
        def ending = @child.ending

        #: () -> void
        def stop = @child.stop

        private

        # It finds llhttp and the standard library's gems where this process has them.
        #: (String) -> System::Command
        def command(file)
          folders = $LOAD_PATH.flat_map { |path| ["-I", File.expand_path(path.to_s)] }
          argv = [RbConfig.ruby, "--disable-gems", *folders, "-r", File.join(ROOT, "lib/railgauge.rb"), "-e", PROGRAM]
          System::Command.new(argv: [*argv, file], env: ENV.to_h.select { |name, _| name.match?(/_proxy\z|\ALD_LIB/i) })
        end

        #: () -> MatchData
        def await_greeting
          deadline = System::Clock.now + PATIENCE_SECONDS
          until ending || System::Clock.now > deadline
            greeting = GREETING.match(File.binread(@log))
            return greeting if greeting

            sleep(POLL_SECONDS)
          end
          stop
          details = System::Utf8.scrubbed(File.binread(@log))
          raise MeasureError.new("could not start the server that answers outside calls", details:)
        end
      end
    end
  end
end
