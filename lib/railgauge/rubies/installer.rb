# frozen_string_literal: true

module Railgauge
  module Rubies
    # Hands the install of a released Ruby to the first tool that this machine has.
    class Installer
      VERSION_NAME = /\A[a-z0-9][\w.+-]{0,63}\z/i #: Regexp
      # In order of preference. Each takes the version and the folder, and gives its arguments.
      TOOLS = {
        "ruby-build" => ->(version, folder) { [version, folder] },
        "ruby-install" => ->(version, folder) {
          engine_and_number = version.match?(/\A\d/) ? ["ruby", version] : version.split("-", 2)
          ["--no-install-deps", "--install-dir", folder, *engine_and_number]
        },
        "mise" => ->(version, folder) { ["install-into", "ruby@#{version}", folder] },
        "micromamba" => ->(version, folder) {
          ["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix", folder, "ruby=#{version}"]
        }
      }.freeze #: Hash[String, ^(String, String) -> Array[String]]

      # @rbs @version: String
      # @rbs @notify: notify
      # @rbs @prefix: Prefix

      #: (String, notify: notify) -> void
      def initialize(version, notify:)
        unless version.match?(VERSION_NAME)
          raise InputError.new("that is not a version of Ruby", hint: "write it like `3.4.8` or `jruby-9.4.8.0`")
        end

        @version = version.delete_prefix("ruby-")
        @notify = notify
        @prefix = Prefix.new(System::Cache.path("rubies", @version))
      end

      #: () -> Interpreter
      def call
        executable = @prefix.fill { |work_folder| run_tool(work_folder) }
        Interpreter.describe(executable, nil)
      end

      private

      #: (String) -> void
      def run_tool(work_folder)
        program = find_tool
        name = File.basename(program)
        @notify.call("Installing Ruby #{@version} with #{name}; its log is #{@prefix.log}")

        argv = [program, *TOOLS.fetch(name).call(@version, @prefix.folder)]
        command = System::Command.new(argv:, env: Environment.inherited(own_ruby: false), chdir: work_folder)
        @prefix.run_step("installing Ruby #{@version}", command, at: nil) do |seconds|
          @notify.call("Still installing, after #{seconds} s")
        end
      end

      #: () -> String
      def find_tool
        programs = TOOLS.keys.filter_map { |name| System::Executable.find(name) }
        return programs.fetch(0) if programs.any?

        hint = "install one of #{TOOLS.keys.join(", ")}"
        raise MeasureError.new("no tool that installs Rubies is on PATH", hint:)
      end
    end
  end
end
