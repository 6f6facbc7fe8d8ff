# frozen_string_literal: true

module Railgauge
  module Reports
    # The report as a comment on a pull request: at most a screen, however large the run.
    class Comment
      # Lines of Text::WIDTH columns, with the blank ones.
      MOST_ROWS = 42 #: Integer
      MOST_ITEMS = 5 #: Integer

      # @rbs @findings: Analysis::Findings
      # @rbs @parts: Array[Comments::Part]

      #: (Analysis::Findings, ?blame: Comments::Blame?) -> void
      def initialize(findings, blame: nil)
        @findings = findings
        @parts = [
          Comments::Answer.new(findings), Comments::Actions.new(findings), Comments::Queries.new(findings),
          Comments::Differences.new(findings), Comments::Methods.new(findings, blame),
          Comments::Unexercised.new(findings), Comments::Doubts.new(findings)
        ]
      end

      # The parts show fewer items each, until all fit.
      #: () -> String
      def to_s
        MOST_ITEMS.downto(2) do |most|
          text = with_items(most)
          return text if rows_of(text) <= MOST_ROWS
        end
        with_items(1)
      end

      private

      #: (Integer) -> String
      def with_items(most)
        blocks = [title, *@parts.flat_map { |part| part.blocks(most) }, effort]
        "#{blocks.reject(&:empty?).join("\n\n")}\n"
      end

      #: (String) -> Integer
      def rows_of(text) = text.lines(chomp: true).sum { |line| [Text.width(line).fdiv(Text::WIDTH).ceil, 1].max }

      # A result that is missing must not pass for a good one.
      #: () -> String
      def title
        verdicts = @findings.verdicts.map(&:word)
        verdicts << "inconclusive" if @findings.run.failures.any? || @findings.workloads.any? { |one| one.rounds.zero? }
        gravest = (Analysis::Verdicts::Overall::WORDS & verdicts).first
        "### Railgauge: #{gravest || "no verdict"}"
      end

      #: () -> String
      def effort
        workloads = @findings.workloads
        rounds = Numbers.count(workloads.sum(&:rounds), "round")
        extent = " of #{workloads.size} workloads" unless workloads.one?
        "Measured in #{rounds}#{extent}, which took #{Numbers.duration(workloads.sum(0.0, &:seconds))}."
      end
    end
  end
end
