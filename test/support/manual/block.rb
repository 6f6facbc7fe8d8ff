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
      SETTINGS = %w[by file short show status stderr varies].freeze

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

      def stderr? = @settings.fetch("stderr", false)

      def status_of(step) = (step == steps.last) ? @settings.fetch("status", 0) : 0

      # Patterns for the lines that chance decides.
      def varying = patterns("varies")

      # The paragraphs of a Railgauge command's output that the page shows, with `...` for the others.
      def excerpt(step, output)
        wanted = patterns("show")
        return output if wanted.empty? || step.arguments.empty?

        paragraphs = output.chomp.split(/\n{2,}/)
        kept = paragraphs.map { |paragraph| paragraph.match?(Regexp.union(wanted)) ? paragraph : "..." }
        "#{kept.chunk_while { |one, other| one == other }.map(&:first).join("\n\n")}\n"
      end

      private

      def patterns(name) = Array(@settings[name]).map { |pattern| Regexp.new(pattern) }
    end
  end
end
