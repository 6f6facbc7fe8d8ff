# frozen_string_literal: true

require "psych"
require "shellwords"

module Railgauge
  module Manual
    # A command on a page, and what the page says that it prints.
    Step = Struct.new(:command, :output) do
      # What follows `railgauge`, up to a pipe or a redirection.
      def arguments
        words = command.sub(/ +#.*/, "").shellsplit.take_while { |word| !word.match?(/\A[|>&]/) }
        words.drop_while { |word| File.basename(word) != "railgauge" }.drop(1)
      end
    end

    # A fenced block of a page, with the settings of the `run:` comment above it.
    class Block
      PATTERN = /^(?:<!-- run: (?<settings>[^\n]*) -->\n)?```(?<language>\w*)\n(?<body>.*?)^```$/m
      SETTINGS = %w[by file hide shop short show status stderr varies].freeze

      def self.all_in(text) = text.enum_for(:scan, PATTERN).map { new(Regexp.last_match) }

      attr_reader :body, :language, :range

      def initialize(match)
        @language = match[:language]
        @body = match[:body]
        @range = match.begin(:body)...match.end(:body)
        @settings = Psych.safe_load("{#{match[:settings]}}")
        unknown = @settings.keys - SETTINGS
        raise ArgumentError, "a `run:` comment has the unknown #{unknown.join(", ")}" if unknown.any?
      end

      def steps
        case language
        when "console" then body.scan(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/).map { |parts| Step.new(*parts) }
        when "sh" then body.lines(chomp: true).grep(/\S/).map { |line| Step.new(line, nil) }
        else []
        end
      end

      # The file that runs these commands, where the sample app cannot.
      def runner = @settings["by"]

      # The sample app's file that gets this text.
      def file = @settings["file"]

      # Options that shorten these commands, where the usual ones would leave too little to print.
      def short_options = @settings["short"]

      # Whether its page needs the sample app, or only an empty folder.
      def shop? = @settings.fetch("shop", true)

      def stderr? = @settings.fetch("stderr", false)

      def status_of(step) = (step == steps.last) ? @settings.fetch("status", 0) : 0

      # Patterns for the lines that chance decides.
      def varying = patterns("varies")

      # What the page shows of a Railgauge command's output, with `...` for the rest.
      def excerpt(step, output)
        return output if step.arguments.empty?

        text = Outline.replace(shown(output), Regexp.union(patterns("hide"))) { |indent| "#{indent}...\n" }
        text.gsub(/^( *\.\.\.\n)(\s*\.\.\.\n)+/, '\1').sub(/\n\n\.\.\.\n\z/, "\n...\n")
      end

      private

      def shown(output)
        wanted = patterns("show")
        return output if wanted.empty?

        output.split(/(?<=\n)\n+/).map { |text| text.match?(Regexp.union(wanted)) ? text : "...\n" }.join("\n")
      end

      def patterns(name) = Array(@settings[name]).map { |pattern| Regexp.new(pattern) }
    end
  end
end
