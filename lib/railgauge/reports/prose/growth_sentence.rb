# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says in words how one variant's memory grows.
      class GrowthSentence
        PLACES = {
          "live_objects" => "live objects",
          "sparse_pages" => "sparse pages of Ruby's heap, which `GC.compact` may free",
          "malloc" => "malloc, outside Ruby's heap"
        }.freeze #: Hash[String, String]
        # Per 1,000 actions.
        MANY_SLOTS = 50 #: Integer

        # @rbs @growth: Analysis::Memory::Growth
        # @rbs @workload: Analysis::Summary

        #: (Analysis::Findings) -> Array[String]
        def self.all(findings)
          workloads = findings.workloads.to_h { |workload| [workload.name, workload] }
          findings.growth.map { |growth| new(growth, workloads.fetch(growth.workload)).to_s }
        end

        #: (Analysis::Memory::Growth, Analysis::Summary) -> void
        def initialize(growth, workload)
          @growth = growth
          @workload = workload
        end

        #: () -> String
        def to_s = sentences.compact.join(" ")

        private

        #: () -> Array[String?]
        def sentences
          case @growth.shape
          when "linear"
            ["#{subject} grows by #{rate}.", place("That"), holder, kept_objects, unfilled_cache]
          when "levels_off"
            ["#{subject} levels off: #{ending} it changes by #{rate}.", place("Its growth before that")]
          else
            doubtful
          end
        end

        #: () -> Array[String?]
        def doubtful
          case @growth.doubt
          when "slowing"
            ["#{subject} still grows by #{rate} #{ending}, but ever more slowly, like a cache that fills.", advice]
          when "slight"
            ["#{subject} still grows by #{rate} #{ending}, which is too little to tell a leak from a warm-up.", advice]
          when "garbage"
            ["#{subject} rises by #{rate} #{ending}, which may be garbage or a leak."]
          when "malloc"
            ["#{subject} has no clear shape: Ruby keeps nothing more, but what malloc holds was still rising.", advice]
          else
            ["#{subject} has no clear shape: the run is too short to tell.", late_change, kept_objects]
          end
        end

        #: () -> String
        def subject = "The memory of #{Text.safe(@growth.variant)} on #{Text.safe(@growth.workload)}"

        #: () -> String
        def ending
          actions = @growth.actions
          actions ? "after #{Numbers.count(actions, @workload.unit)}" : "in a trial's second half"
        end

        #: () -> String
        def advice = "Raise `#{@workload.kind_traits.count_key}` to see whether it stops."

        #: () -> String?
        def unfilled_cache
          "It had not slowed #{ending}: it is a leak, or a cache that takes longer to fill." if @growth.actions
        end

        #: () -> bool
        def over_seconds? = @workload.kind_traits.runs_to_exit

        #: () -> String
        def rate
          mean, *ends = [@growth.bytes, @growth.low, @growth.high].compact.map { |bytes| megabytes(bytes) }
          amount = "#{mean} MB #{over_seconds? ? "a second" : "a million #{@workload.unit}s"}"
          ends.empty? ? amount : "#{amount} (#{ends.join(" to ")})"
        end

        #: (Float) -> String
        def megabytes(bytes)
          return Numbers.digits((bytes / Numbers::MB).round(4).to_f) if over_seconds?

          Numbers.megabytes(bytes * Numbers::MILLION / Analysis::Memory::Growth::PER_ACTIONS)
        end

        #: () -> String?
        def late_change
          "#{ending.capitalize} it changes by #{rate}." if @growth.bytes
        end

        #: (String) -> String?
        def place(subject)
          name = @growth.place
          "#{subject} lies mostly in #{PLACES.fetch(name)}." if name
        end

        #: () -> String?
        def holder
          path = @growth.holder
          "Its largest holder is `#{Text.safe(path)}`." if path
        end

        #: () -> String?
        def kept_objects
          slots = @growth.live_slots
          return unless slots && slots >= MANY_SLOTS

          per = Numbers.count(Analysis::Memory::Growth::PER_ACTIONS, @workload.unit)
          survivors = "#{Numbers.grouped(slots.round)} more objects survive a full GC per #{per}"
          (@growth.place == "malloc") ? "#{survivors}, and may hold it." : "#{survivors}."
        end
      end
    end
  end
end
