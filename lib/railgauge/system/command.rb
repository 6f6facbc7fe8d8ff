# frozen_string_literal: true

module Railgauge
  module System
    # A program to run. It gets exactly this environment, and no shell ever sees its words.
    class Command < Value
      defaults chdir: "/"

      attr_reader :argv #: Array[String]
      attr_reader :env #: Hash[String, String]
      attr_reader :chdir #: String

      #: () -> String
      def program = argv.fetch(0)

      # Takes the redirections and the `pgroup` of Process.spawn, and gives the pid.
      #: (**Process::spawn_option) -> Integer
      def spawn(**options)
        arguments = argv.drop(1)
        # With its name given twice, even a lone word is never handed to a shell.
        Process.spawn(env, [program, program], *arguments, chdir:, unsetenv_others: true, in: File::NULL, **options)
      end
    end
  end
end
