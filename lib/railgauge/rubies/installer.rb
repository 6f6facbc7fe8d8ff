# frozen_string_literal: true

module Railgauge
  module Rubies
    # Hands the install of a released Ruby to the first tool that this machine has.
    class Installer
      VERSION_NAME = /\A[a-z0-9][\w.+-]{0,63}\z/i #: Regexp
      # Each takes the version and the folder, and gives its arguments.
      TOOLS = {
        "ruby-build" => ->(version, folder) { [version, folder] },
        "ruby-install" => ->(version, folder) { ["--no-install-deps", "--install-dir", folder, *(version.match?(/\A\d/) ? ["ruby", version] : version.split("-", 2))] },
        "mise" => ->(version, folder) { ["install-into", "ruby@#{version}", folder] },
        "micromamba" => ->(version, folder) { ["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix", folder, "ruby=#{version}"] }
      }.freeze #: Hash[String, ^(String, String) -> Array[String]]

      # @rbs @version: String
      # @rbs @notify: notify

      #: (String, notify: notify) -> void
      def initialize(version, notify:)
        raise InputError.new("that is not a version of Ruby", hint: "write it like `3.4.8` or `jruby-9.4.8.0`") unless version.match?(VERSION_NAME)

        @version = version.delete_prefix("ruby-")
        @notify = notify
      end

      #: () -> Interpreter
      def call
        prefix = Prefix.new(System::Cache.path("rubies", @version))
        executable = prefix.fill do |work|
          name, program = tool
          @notify.call("Installing Ruby #{@version} with #{name}; its log is #{prefix.log}")
          command = System::Command.new(argv: [program, *TOOLS.fetch(name).call(@version, prefix.folder)], env: Environment.inherited(own_ruby: false), chdir: work)
          prefix.step("installing Ruby #{@version}", command, at: nil) { |seconds| @notify.call("Still installing, after #{seconds} s") }
        end
        Interpreter.describe(executable, nil)
      end

      private

      #: () -> [String, String]
      def tool
        TOOLS.each_key { |name| System::Executable.find(name)&.then { |program| return [name, program] } }
        raise MeasureError.new("no tool that installs Rubies is on PATH", hint: "install one of #{TOOLS.keys.join(", ")}")
      end
    end
  end
end
