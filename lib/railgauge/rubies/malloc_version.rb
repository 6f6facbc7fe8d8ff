# frozen_string_literal: true

module Railgauge
  module Rubies
    # Asks a malloc for its version.
    module MallocVersion
      SCRIPT = File.join(ROOT, "probe/malloc_version.rb") #: String
      # By the Ruby and its preloads.
      KNOWN = {} #: Hash[Array[String], String?]

      # Takes the name that a process has proven. Nil for one that does not tell.
      #: (String?, Launch) -> String?
      def self.of(malloc, launch)
        return System::Host.libc if malloc == "system"
        return unless malloc && launch.ruby.cruby?

        KNOWN[[launch.ruby.executable, *launch.preloads]] ||= ask(launch)
      end

      #: (Launch) -> String?
      def self.ask(launch)
        env = launch.env.slice(System::Platform.current.preload_variable)
        System::Child.capture(launch.ruby.command(SCRIPT, env:)).output[/^railgauge\t(\d[\d.]*)/, 1]
      end
      private_class_method :ask
    end
  end
end
