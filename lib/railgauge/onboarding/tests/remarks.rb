# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Tells what came of the tests, and what could not be used.
      class Remarks
        MOST_NAMED = 10 #: Integer
        PROBLEM_COLUMNS = 100 #: Integer
        NOT_ALL = "Some were skipped or not reached: --test-path chooses which to run." #: String

        # @rbs @recording: Recording
        # @rbs @choice: Choice

        #: (Recording, Choice) -> void
        def initialize(recording, choice)
          @recording = recording
          @choice = choice
        end

        #: () -> Array[String]
        def paragraphs = [(counts if @recording.results.any?), interruption].compact + failures + left_out

        private

        #: () -> String
        def counts
          passed = @recording.results.size - @recording.failures.size
          plays = @choice.plays
          writes = Reports::Numbers.count(plays.count { |play| !play.request.read? }, "write")
          unrun = " #{NOT_ALL}" if @recording.results.size < @recording.found
          "#{passed} of #{Reports::Numbers.count(@recording.found, "test")} ran and passed. " \
            "They gave #{Reports::Numbers.count(plays.size, "action")}, with #{writes}.#{unrun}"
        end

        #: () -> String?
        def interruption
          text = @recording.interruption
          "#{one_line(text, 400).chomp(".")}.#{" So no action comes from them." if @choice.plays.empty?}" if text
        end

        #: () -> Array[String]
        def failures
          all = @recording.failures
          named = all.first(MOST_NAMED).map do |result|
            "Failed, and not used: #{result.place} (#{one_line(result.problem.to_s)})"
          end
          rest = all.drop(MOST_NAMED).map { |result| result.place.sub(/:\d+\z/, "") }.tally
          files = rest.map { |file, count| "#{file} (#{count})" }
          files.empty? ? named : [*named, "More failed in #{files.join(", ")}."]
        end

        #: () -> Array[String]
        def left_out = @choice.left_out.map { |reason, targets| "Left out, since #{reason}: #{targets.join(", ")}." }

        #: (String, ?Integer) -> String
        def one_line(text, columns = PROBLEM_COLUMNS)
          Reports::Text.truncate(System::Masking::Known.scrub(text).split.join(" "), columns)
        end
      end
    end
  end
end
