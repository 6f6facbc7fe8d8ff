# frozen_string_literal: true

module Railgauge
  module System
    # A program to run. It gets exactly this environment, and no shell ever sees its words.
    class Command < Value
      defaults chdir: "/"

      attr_reader :argv #: Array[String]
      attr_reader :env #: Hash[String, String]
      attr_reader :chdir #: String

      #: (**untyped) -> Integer
      def spawn(**options)
        program = argv.fetch(0)
        # With its name given twice, even a lone word is never handed to a shell.
        words = [env, [program, program], *argv.drop(1)] #: untyped
        Kernel.spawn(*words, chdir:, unsetenv_others: true, in: File::NULL, **options)
      end
    end
  end
end
