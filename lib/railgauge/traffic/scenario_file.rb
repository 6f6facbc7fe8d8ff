# frozen_string_literal: true

module Railgauge
  module Traffic
    # Loads a scenario from a Ruby file, inside a module of its own so that its constants and methods stay there.
    class ScenarioFile
      MAX_BYTES = 1024 * 1024 #: Integer
      LONE_CARRIAGE_RETURN = /\r[^\r\n]/ #: Regexp
      OUTLINE = 'the least is `Railgauge.scenario { action(:home) { |user| user.get "/" } }`' #: String

      # @rbs @path: String
      # @rbs @named_at: Location?
      # @rbs @scenario: Scenario?
      # @rbs @namespace: ScenarioNamespace?

      # The file being loaded, which `Railgauge.scenario` reports to.
      #: () -> ScenarioFile?
      def self.current = Thread.current[:railgauge_scenario_file]

      # `named_at` is the line that is blamed if there is no such file.
      #: (String, ?named_at: Location?) -> void
      def initialize(path, named_at: nil)
        @path = File.expand_path(path)
        @named_at = named_at
        @namespace = nil
        @scenario = nil
      end

      #: () -> Scenario
      def read
        source = read_source
        System::Masking::Known.add(System::Masking::Code.secrets_in(source))
        check_line_ends(source)
        evaluate(source)
        @scenario || refuse("the file never calls Railgauge.scenario", hint: OUTLINE)
      end

      #: () -> ScenarioNamespace
      def namespace
        @namespace ||= ScenarioNamespace.new(folder: File.dirname(File.realpath(@path)))
      end

      #: (Scenario) -> void
      def add(scenario)
        raise InputError.new("Railgauge.scenario is called twice", hint: "a file holds one scenario") if @scenario

        @scenario = scenario
      end

      private

      #: () -> String
      def read_source
        raise InputError.new("the scenario #{@path} is not a file", at: @named_at) unless File.file?(@path)

        System::TextFile.read(@path, most_bytes: MAX_BYTES) do
          refuse("the file is over 1 MB", hint: "keep large data in a file that the scenario reads")
        end
      rescue SystemCallError => error
        raise InputError.new("cannot read the scenario: #{error.message}", at: @named_at)
      end

      # Ruby takes a lone CR for a space, so it would blame something else or skip code.
      #: (String) -> void
      def check_line_ends(source)
        return unless LONE_CARRIAGE_RETURN.match?(source)

        refuse("the file has lines that end in CR alone", hint: "save it with LF or CRLF line ends")
      end

      #: (String) -> void
      def evaluate(source)
        as_current { namespace.run_scenario_source(source, @path) }
      rescue StandardError, ScriptError, SystemExit, SystemStackError => error
        raise Mistake.new(error, file: @path, fallback: first_line).to_error
      end

      #: () { () -> void } -> void
      def as_current
        outer_file = ScenarioFile.current
        begin
          Thread.current[:railgauge_scenario_file] = self
          yield
        ensure
          Thread.current[:railgauge_scenario_file] = outer_file
        end
      end

      #: () -> Location
      def first_line = Location.new(file: @path, line: 1)

      #: (String, hint: String) -> bot
      def refuse(message, hint:)
        raise InputError.new(message, at: first_line, hint:)
      end
    end
  end
end
