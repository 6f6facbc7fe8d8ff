# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Turns a workload's command into one that runs under a variant, so that every Ruby in it loads the probe.
      class CommandWords
        # @rbs @slot: Staging::Slot

        #: (Staging::Slot) -> void
        def initialize(slot)
          @slot = slot
        end

        #: (Random) -> [System::Command, ProbeClient::Channel]
        def command(random)
          words = @slot.workload.command.to_a
          bundled = @slot.gems.env.any?
          command, channel = @slot.measured({"lifetime" => true}, random:) { |line| bundled ? line.arguments("launch.rb") + words : [] }
          [bundled ? command : direct(command, words), channel]
        end

        private

        # RUBYOPT has no quoting, so the probe's folder goes in RUBYLIB.
        #: (System::Command, Array[String]) -> System::Command
        def direct(ruby, words)
          assignments = words.take_while { |word| word.match?(/\A[A-Za-z_]\w*=/) }
          env = ruby.env.merge(assignments.to_h { |word| [word.partition("=").first, word.partition("=").last] })
          argv = words.drop(assignments.size)
          own = argv.first == "ruby"
          inherited = own ? @slot.launch.flags.grep(/\A--(enable[-=]|disable[-=])?[yzm]?jit/) : @slot.launch.flags
          env["RUBYLIB"] = [ProbeClient::Channel::FOLDER, env["RUBYLIB"]].compact.join(":")
          env["RUBYOPT"] = [*inherited, env["RUBYOPT"], "-rrailgauge_command"].compact.join(" ")
          ruby.with(argv: own ? ruby.argv + argv.drop(1) : argv, env:)
        end
      end
    end
  end
end
