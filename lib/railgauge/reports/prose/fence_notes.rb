# frozen_string_literal: true

require "json"

module Railgauge
  module Reports
    module Prose
      # Says which guard held, what it refused, and how to allow that.
      class FenceNotes
        MOST_SHOWN = 10 #: Integer
        BY_GUARD = {
          "kernel" => "The kernel fenced every process",
          "probe" => "Only the probe fenced Ruby's own calls",
          "none" => "Nothing was fenced"
        }.freeze #: Hash[String, String]
        CONSEQUENCES = {
          "probe" => ". C extensions and programs that are not Ruby were not fenced; `railgauge doctor` says why",
          "none" => ", because of `allow: all`"
        }.freeze #: Hash[String, String]
        USE_THE_COPY = "Use only the database in DATABASE_URL or the app's settings, which is copied. " \
          "Any other opens only with `shared_database`, and trials then change it." #: String

        # What one workload was refused.
        class List < Value
          attr_reader :title #: String
          attr_reader :items #: Array[String]
          attr_reader :advice #: String
        end

        # @rbs @fencings: Array[Analysis::Fencing]

        #: (Array[Analysis::Fencing]) -> void
        def initialize(fencings)
          @fencings = fencings.select(&:guard)
        end

        # A sentence or two for each guard. Workloads are named only where they differ.
        #: () -> Array[String]
        def guards
          groups = @fencings.group_by(&:guards)
          groups.map do |guards, fencings|
            weakest = guards.fetch(0)
            workloads = " on #{fencings.map(&:workload).join(", ")}" unless groups.one?
            share = " in a part of the run" unless guards.one?
            "#{BY_GUARD.fetch(weakest)}#{workloads}#{share}#{CONSEQUENCES[weakest]}."
          end
        end

        #: () -> Array[List]
        def lists
          @fencings.reject { |fencing| fencing.refused.empty? }.map do |fencing|
            shown, others = fencing.refused.partition.with_index { |_, index| index < MOST_SHOWN }
            items = shown.map { |refused| item(refused) }
            items << "#{others.size} more, which the JSON lists" if others.any?
            title = "The fence refused these to #{fencing.workload}, which went on:"
            List.new(title:, items:, advice: advice(shown))
          end
        end

        # For a terminal.
        #: () -> Array[String]
        def lines
          refusals = lists.flat_map do |list|
            items = list.items.flat_map { |item| Text.wrap(item, first: "  - ", rest: "    ") }
            [*Text.wrap(list.title), *items, *Text.wrap(list.advice, first: "  ")]
          end
          guards.flat_map { |sentence| Text.wrap(sentence, rest: "") } + refusals
        end

        private

        #: (Analysis::Fencing::Refused) -> String
        def item(refused)
          variants = ", only under #{refused.variants.join(" and ")}" if refused.partial
          "#{refused.refusal}#{variants}"
        end

        #: (Array[Analysis::Fencing::Refused]) -> String
        def advice(shown)
          entries = shown.map { |refused| refused.allow || "HOST:PORT" }.uniq
          entries = [Workload::ALLOW_ALL] if entries.include?(Workload::ALLOW_ALL)
          listed = entries.map(&:to_json).join(", ")
          opening = "To let them through, give the workload `allow: [#{listed}]`, or use --allow."
          refusals = shown.map(&:refusal)
          [(USE_THE_COPY if refusals.any?(&:database_server?)), way_to_answer(refusals), opening].compact.join(" ")
        end

        #: (Array[Refusal]) -> String?
        def way_to_answer(refusals)
          call = refusals.find(&:web?)
          return unless call

          "The time of an outside call with no answer is left out. Run `railgauge record`, or answer it in the " \
            "scenario with `#{call.answer_example}`."
        end
      end
    end
  end
end
