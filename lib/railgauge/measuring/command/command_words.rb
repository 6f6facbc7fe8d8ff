# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Turns a workload's command into one that runs under a variant, so that every Ruby in it loads the probe.
      class CommandWords
        ASSIGNMENT = /\A[A-Za-z_]\w*=/ #: Regexp
        JIT_FLAG = /\A--(enable[-=]|disable[-=])?[yzm]?jit/ #: Regexp
        SETTINGS = {"lifetime" => true}.freeze #: Hash[String, probe_setting]

        # @rbs @slot: Staging::Slot
        # @rbs @words: Array[String]

        #: (Staging::Slot) -> void
        def initialize(slot)
          @slot = slot
          @words = slot.workload.command.to_a
        end

        #: (Random) -> ProbeClient::ProbedCommand
        def probed_command(random) = @slot.gems.env.any? ? in_bundle(random) : by_itself(random)

        private

        #: (Random) -> ProbeClient::ProbedCommand
        def in_bundle(random)
          @slot.commands.measured_command(SETTINGS, role: "command", random:) do |channel|
            channel.arguments("launch.rb") + @words
          end
        end

        # No Ruby of Railgauge's comes before it, so the probe is loaded through the environment.
        #: (Random) -> ProbeClient::ProbedCommand
        def by_itself(random)
          probed = @slot.commands.measured_command(SETTINGS, role: "command", random:) { [] }
          ruby = probed.command
          assignments = @words.take_while { |word| word.match?(ASSIGNMENT) }
          argv = @words.drop(assignments.size)
          env = ruby.env.merge(variables_in(assignments))

          flags = @slot.launch.flags
          if argv.first == "ruby"
            # This Ruby gets all flags as arguments, and the Rubies that it starts inherit only its JIT.
            argv = ruby.argv + argv.drop(1)
            flags = flags.grep(JIT_FLAG)
          end
          probed.with(command: ruby.with(argv:, env: with_probe(env, flags)))
        end

        #: (Array[String]) -> Hash[String, String]
        def variables_in(assignments)
          assignments.to_h do |assignment|
            name, _equals, value = assignment.partition("=")
            [name, value]
          end
        end

        # RUBYOPT has no quoting, so the probe's folder goes in RUBYLIB.
        #: (Hash[String, String], Array[String]) -> Hash[String, String]
        def with_probe(env, flags)
          env.merge(
            "RUBYLIB" => [ProbeClient::Channel::FOLDER, env["RUBYLIB"]].compact.join(":"),
            "RUBYOPT" => [*flags, env["RUBYOPT"], "-rrailgauge_command"].compact.join(" ")
          )
        end
      end
    end
  end
end
