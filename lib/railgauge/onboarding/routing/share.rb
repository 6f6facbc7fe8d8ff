# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # How many of the controllers' actions ran when a scenario was tried, and where the most are missing.
      class Share
        MOST_GAPS = 4 #: Integer

        # @rbs @reads: Array[String]
        # @rbs @writes: Array[String]
        # @rbs @reached: Array[String]

        #: (RouteReport, Array[Draft]) -> void
        def initialize(report, drafts)
          own = report.routes.select(&:own)
          @reads = own.select { |route| route.takes?("GET") }.map(&:target).uniq
          @writes = own.map(&:target).uniq - @reads
          @reached = drafts.flat_map(&:reached) & (@reads + @writes)
        end

        # Nil if the app has no controllers of its own.
        #: () -> String?
        def paragraph
          total = @reads.size + @writes.size
          return if total.zero?

          share = "#{@reached.size} of #{total} controller actions (#{100 * @reached.size / total}%)"
          parts = ": #{part_of(@reads)} that read, and #{part_of(@writes)} that write" if @writes.any?
          ["The scenario reaches #{share}#{parts}.", gaps].compact.join(" ")
        end

        private

        #: (Array[String]) -> String
        def part_of(targets) = "#{(targets & @reached).size} of #{targets.size}"

        # Signing in and the like are no gap, since they are never timed.
        #: () -> String?
        def gaps
          missed = (@reads + @writes - @reached).grep_v(Ranking::AVOIDED).group_by { |target| target[/[^#]*/].to_s }
          largest = missed.sort_by { |controller, targets| [-targets.size, controller] }.first(MOST_GAPS)
          named = largest.map { |controller, targets| targets.one? ? targets.first : "#{controller} (#{targets.size})" }
          "The largest gaps: #{named.join(", ")}." if named.any?
        end
      end
    end
  end
end
