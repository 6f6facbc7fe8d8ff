# frozen_string_literal: true

module Railgauge
  module Traffic
    # Loads a scenario from a Ruby file, inside a module of its own so that its constants and methods stay there.
    class ScenarioFile
      # @rbs @path: String
      # @rbs @named_at: Location?
      # @rbs @scenario: Scenario?

      MAX_BYTES = 1024 * 1024 #: Integer
      OUTLINE = 'the least is `Railgauge.scenario { action(:home) { |user| user.get "/" } }`' #: String

      attr_reader :namespace #: Module

      # The file being loaded, which `Railgauge.scenario` reports to.
      #: () -> ScenarioFile?
      def self.current = Thread.current[:railgauge_scenario_file]

      #: (String, ?named_at: Location?) -> void
      def initialize(path, named_at: nil)
        @path = File.expand_path(path)
        @named_at = named_at
        @namespace = Module.new
        @scenario = nil
      end

      #: () -> Scenario
      def read
        check_text(bytes)
        evaluate
        @scenario or refuse("the file never calls Railgauge.scenario", OUTLINE)
      end

      #: (Scenario) -> void
      def add(scenario)
        raise InputError.new("Railgauge.scenario is called twice", hint: "a file holds one scenario") if @scenario

        @scenario = scenario
      end

      private

      #: () -> String
      def bytes
        raise InputError.new("the scenario #{@path} is not a file", at: @named_at) unless File.file?(@path)

        File.binread(@path, MAX_BYTES + 1) || ""
      rescue SystemCallError => error
        raise InputError.new("cannot read the scenario: #{error.message}", at: @named_at)
      end

      # Ruby stops at a NUL and takes a lone CR for a space, so it would blame something else or skip code.
      #: (String) -> void
      def check_text(text)
        refuse("the file is over 1 MB", "keep large data in a file that the scenario reads") if text.bytesize > MAX_BYTES
        refuse("the file is not UTF-8 text (it may be UTF-16)", "save it as UTF-8") if text.include?("\0")
        refuse("the file has lines that end in CR alone", "save it with LF or CRLF line ends") if text.match?(/\r[^\r\n]/)
      end

      #: () -> void
      def evaluate
        outer = ScenarioFile.current
        Thread.current[:railgauge_scenario_file] = self
        Kernel.load(@path, namespace)
      rescue StandardError, ScriptError, SystemExit, SystemStackError => error
        raise Mistake.new(error, file: @path).to_error(fallback: Location.new(file: @path, line: 1))
      ensure
        Thread.current[:railgauge_scenario_file] = outer
      end

      #: (String, String) -> bot
      def refuse(message, hint) = raise(InputError.new(message, at: Location.new(file: @path, line: 1), hint:))
    end
  end
end
