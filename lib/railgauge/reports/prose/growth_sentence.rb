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

        # @rbs @growth: Analysis::Growth
        # @rbs @unit: String

        #: (Analysis::Findings) -> Array[String]
        def self.all(findings)
          units = findings.workloads.to_h { |workload| [workload.name, workload.unit] }
          findings.growth.map { |growth| new(growth, units.fetch(growth.workload)).to_s }
        end

        #: (Analysis::Growth, String) -> void
        def initialize(growth, unit)
          @growth = growth
          @unit = unit
        end

        #: () -> String
        def to_s = sentences.compact.join(" ")

        private

        #: () -> Array[String?]
        def sentences
          subject = "The memory of #{Text.safe(@growth.variant)} on #{Text.safe(@growth.workload)}"
          case @growth.shape
          when "linear"
            ["#{subject} grows linearly, by #{rate}.", place("That"), kept_objects]
          when "levels_off"
            ["#{subject} levels off: in a trial's second half it changes by #{rate}.", place("Its growth before that")]
          else
            ["#{subject} has no clear shape: the run is too short to tell.", late_change, kept_objects]
          end
        end

        #: () -> String
        def per = (@growth.per == "second") ? "a second" : "per #{Numbers.count(Analysis::Growth::PER_ACTIONS, @unit)}"

        #: () -> String
        def rate
          mean, *ends = [@growth.bytes, @growth.low, @growth.high].compact.map { |bytes| megabytes(bytes) }
          ends.empty? ? "#{mean} MB #{per}" : "#{mean} MB #{per} (#{ends.join(" to ")})"
        end

        #: (Float) -> String
        def megabytes(bytes) = Numbers.digits((bytes / Numbers::MB).round(4).to_f)

        #: () -> String?
        def late_change
          "In a trial's second half it changes by #{rate}." if @growth.bytes
        end

        #: (String) -> String?
        def place(subject)
          name = @growth.place
          "#{subject} lies mostly in #{PLACES.fetch(name)}." if name
        end

        #: () -> String?
        def kept_objects
          slots = @growth.live_slots
          return unless slots && slots >= MANY_SLOTS

          survivors = "#{Numbers.grouped(slots.round)} more objects survive a full GC #{per}"
          (@growth.place == "malloc") ? "#{survivors}, and may hold it." : "#{survivors}."
        end
      end
    end
  end
end
