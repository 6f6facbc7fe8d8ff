# frozen_string_literal: true

module Railgauge
  module Audit
    module Formats
      # The words for one fix or finding, which all formats share.
      class Entry
        MOST_LINES = 12 #: Integer

        # @rbs @outcome: Outcome
        # @rbs @lead: Lead
        # @rbs @diagnosis: Diagnosis

        #: (Outcome, Diagnosis) -> void
        def initialize(outcome, diagnosis)
          @outcome = outcome
          @lead = outcome.lead || raise(ArgumentError, "it has no lead")
          @diagnosis = diagnosis
        end

        # Such as "-12.0% [-14.1, -9.8] repeated_query at app/models/topic.rb:9".
        #: () -> String
        def title
          comparison = @outcome.comparison if @outcome.fix?
          gain = comparison ? Reports::Figures.new(comparison).change_with_interval : "up to #{most_gain}"
          gain += " in #{@outcome.action}" if comparison && @outcome.action
          [gain, "·", @lead.code, *(["at", @lead.place] if @lead.place)].join(" ")
        end

        #: () -> Array[String]
        def sentences = [@lead.message, cost, mix, writes, *objections, reason].compact

        #: () -> Array[String]
        def patch_lines
          patch = @outcome.patch
          (patch && @outcome.fix?) ? patch.changed_lines.first(MOST_LINES) : []
        end

        # From the current folder, if it lies below that.
        #: () -> String?
        def patch_path = @outcome.patch&.path&.delete_prefix("#{Dir.pwd}/")

        private

        #: () -> String
        def most_gain = format("%.1f%%", @diagnosis.share_of(@lead) * 100)

        #: () -> String
        def cost
          times = @lead.times&.then { |count| Reports::Numbers.digits(count) }
          subject = times ? "It happens #{times} times where it does, and costs" : "It costs"
          growth = ", which grows with the data" if @lead.grows
          seconds = Reports::Numbers.quantity(@lead.seconds, "s")
          action = " Most of that is in #{@lead.action}." if @lead.action && !@diagnosis.profile.workload.action
          "#{subject} #{seconds} for each #{@diagnosis.profile.unit}#{growth}.#{action}"
        end

        #: () -> String?
        def mix
          comparison = @outcome.mix_comparison
          return unless comparison && @outcome.action

          change = Reports::Figures.new(comparison).change_with_range
          "It was measured on #{@outcome.action} alone. The whole mix did the same work, and changed by #{change}."
        end

        #: () -> String?
        def writes
          table = @lead.table
          return unless table && @outcome.fix?
          return "No action writes to #{table}, so the cost to writes was not measured." if @outcome.writes.empty?

          changes = @outcome.writes.map do |action, comparison|
            "#{action} by #{Reports::Figures.new(comparison).change_with_range}"
          end
          "Of the actions that write to #{table}, it changes the time of #{changes.join(", and of ")}."
        end

        #: () -> Array[String]
        def objections
          result = @outcome.result
          return [] unless result && @outcome.fix?

          clauses = result.overall.caveats.filter_map(&:clause).uniq
          clauses.map { |clause| "Note that #{clause}." }
        end

        #: () -> String?
        def reason
          text = @outcome.reason
          return if text.nil? || text == Prover::NOT_MECHANICAL

          "#{@outcome.patch ? "Its patch is no fix" : "It has no patch"}: #{text}."
        end
      end
    end
  end
end
