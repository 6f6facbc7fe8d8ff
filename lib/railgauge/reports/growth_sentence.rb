# frozen_string_literal: true

module Railgauge
  module Reports
    # Says in words how one variant's memory grows.
    class GrowthSentence
      PLACES = {
        "live_objects" => "live objects", "sparse_pages" => "sparse pages of Ruby's heap, which `GC.compact` may free", "malloc" => "malloc, outside Ruby's heap"
      }.freeze #: Hash[String, String]
      # Per 1,000 actions.
      MANY_SLOTS = 50 #: Integer

      # @rbs @growth: Analysis::Growth
      # @rbs @unit: String

      #: (Analysis::Findings) -> Array[String]
      def self.all(findings) = findings.growth.map { |growth| new(growth, findings.run.experiment.workload(growth.workload)&.unit.to_s).to_s }

      #: (Analysis::Growth, String) -> void
      def initialize(growth, unit)
        @growth = growth
        @unit = unit
      end

      #: () -> String
      def to_s
        subject = "The memory of #{Text.safe(@growth.variant)} on #{Text.safe(@growth.workload)}"
        case @growth.shape
        when "linear" then "#{subject} grows linearly, by #{rate}.#{place("That")}#{objects}"
        when "levels_off" then "#{subject} levels off: in a trial's second half it changes by #{rate}.#{place("Its growth before that")}"
        else "#{subject} has no clear shape: the run is too short to tell.#{" In a trial's second half it changes by #{rate}." if @growth.bytes}#{objects}"
        end
      end

      private

      #: () -> String
      def per = (@growth.per == "second") ? "a second" : "per #{Numbers.count(Analysis::Growth::PER_ACTIONS, @unit)}"

      #: () -> String
      def rate
        mean, *ends = [@growth.bytes, @growth.low, @growth.high].compact.map { |bytes| Numbers.digits((bytes / Numbers::MB).round(4).to_f) }
        "#{mean} MB #{per}#{" (#{ends.join(" to ")})" if ends.any?}"
      end

      #: (String) -> String?
      def place(subject) = @growth.place&.then { |name| " #{subject} lies mostly in #{PLACES.fetch(name)}." }

      #: () -> String?
      def objects
        slots = @growth.live_slots
        " #{Numbers.grouped(slots.round)} more objects survive a full GC #{per}#{", and may hold it" if @growth.place == "malloc"}." if slots && slots >= MANY_SLOTS
      end
    end
  end
end
