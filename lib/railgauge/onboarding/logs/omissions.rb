# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Adds up the requests that the scenario does not stand for, by reason.
      class Omissions
        REASONS = {
          asset: "assets",
          health: "health checks",
          preflight: "OPTIONS requests",
          not_found: "answered with 404",
          failed: "failed or refused",
          redirected: "reads that were redirected",
          long: "paths of over #{Entry::LONGEST_PATH_BYTES} bytes",
          unrouted: "reached no controller",
          unmatched: "match no route of this commit",
          mounted: "go to a mounted app",
          session: "are about sessions, accounts or health",
          unfillable: "have a part in their path that no row fills",
          write: "writes that need their form's values",
          failing: "failed when tried",
          rare: "too rare for a weight of their own"
        }.freeze #: Hash[Symbol, String]
        MOST_NAMES = 3 #: Integer

        # @rbs @counts: Hash[Symbol, Hash[String?, Float]] -- by the controller's action, where that is known

        #: () -> void
        def initialize
          @counts = {}
        end

        #: (Symbol, Float, ?name: String?) -> void
        def add(reason, count, name: nil)
          by_name = @counts[reason] ||= Hash.new(0.0)
          by_name[name] += count
        end

        #: (Omissions) -> void
        def add_all(others)
          others.counts.each { |reason, by_name| by_name.each { |name, count| add(reason, count, name:) } }
        end

        #: () -> Float
        def sum = @counts.values.sum(0.0) { |by_name| by_name.values.sum }

        # Each reason with its share, the largest first.
        #: (of: Float) -> Array[String]
        def lines(of:)
          ordered = @counts.sort_by { |reason, by_name| [-by_name.values.sum, reason] }
          ordered.map do |reason, by_name|
            [Omissions.percent(by_name.values.sum / of), REASONS.fetch(reason), names_in(by_name)].compact.join(" ")
          end
        end

        #: (Float) -> String
        def self.percent(share) = share.between?(Float::MIN, 0.0005) ? "<0.1%" : format("%.1f%%", share * 100)

        protected

        attr_reader :counts #: Hash[Symbol, Hash[String?, Float]]

        private

        #: (Hash[String?, Float]) -> String?
        def names_in(by_name)
          names = by_name.sort_by { |name, count| [-count, name.to_s] }.filter_map(&:first)
          more = " and #{names.size - MOST_NAMES} more" if names.size > MOST_NAMES
          "(#{names.first(MOST_NAMES).join(", ")}#{more})" if names.any?
        end
      end
    end
  end
end
