# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # A few of the ways in which one variant's work differs on one workload, cut to what a reader can take in.
      class DifferenceList < Value
        MOST_ITEMS = 3 #: Integer
        # For the baseline, and again for the variant.
        MOST_LINES = 4 #: Integer
        WIDEST_LINE = 240 #: Integer
        SUBJECTS = {
          "status" => "the status", "body" => "the body", "writes" => "the writes to the database",
          "jobs" => "the jobs", "mail" => "the mail", "outside" => "the outside calls", "value" => "the value"
        }.freeze #: Hash[String, String]

        # One difference, as safe text.
        class Item < Value
          # The action and the kind.
          attr_reader :label #: String
          attr_reader :lines #: Array[String]
        end

        attr_reader :workload #: String
        attr_reader :baseline #: String
        attr_reader :variant #: String
        attr_reader :differences #: Array[Difference]

        #: (Run, Array[Difference]) -> Array[DifferenceList]
        def self.all(run, differences)
          by_pair = differences.group_by { |difference| [difference.workload, difference.variant] }
          by_pair.values.map do |own|
            first = own.fetch(0)
            baseline = run.experiment.baseline_of(first.variant)
            new(workload: first.workload, baseline:, variant: first.variant, differences: own)
          end
        end

        #: () -> String
        def title = "What differs between #{baseline} (-) and #{variant} (+) on #{workload}:"

        # One of each kind comes first, so that many bodies do not hide a skipped write.
        #: () -> Array[Item]
        def items
          shown = (differences.uniq(&:kind) | differences).first(MOST_ITEMS)
          shown.map { |difference| Item.new(label: label_of(difference), lines: sample_lines(difference.sample)) }
        end

        # Nil if the items are all.
        #: () -> String?
        def rest
          count = differences.size - MOST_ITEMS
          "The JSON has #{Numbers.count(count, "more difference")}." if count.positive?
        end

        # For a terminal. A sample is not wrapped, since that would change its spaces.
        #: () -> Array[String]
        def lines
          item_lines = items.flat_map do |item|
            Text.wrap(item.label, first: "  ") + item.lines.map { |line| "    #{line}" }
          end
          Text.wrap(title) + item_lines + Text.wrap(rest.to_s, first: "  ")
        end

        # For a cell of a table.
        #: () -> String
        def to_line
          entries = items.map { |item| [item.label, *item.lines].join(" | ") }
          [*entries, *rest].join(" || ")
        end

        private

        #: (Difference) -> String
        def label_of(difference) = "#{cut(difference.action)}, in #{SUBJECTS.fetch(difference.kind, difference.kind)}"

        # Many lines of the baseline's must leave room for the variant's.
        #: (String) -> Array[String]
        def sample_lines(sample)
          all = System::Utf8.scrubbed(sample).lines(chomp: true)
          seen = Hash.new(0) #: Hash[String?, Integer]
          shown = all.select { |line| (seen[line[/\A[-+]/]] += 1) <= MOST_LINES }
          shown << Text::ELLIPSIS if shown.size < all.size
          shown.map { |line| cut(line) }
        end

        # A tab or a carriage return may be all that differs, so these are spelt out too.
        #: (String) -> String
        def cut(line)
          spelt_out = System::Utf8.scrubbed(line).gsub(/[\t\r]/, "\t" => "\\t", "\r" => "\\r")
          safe = Text.safe(spelt_out)
          (safe.size > WIDEST_LINE) ? "#{safe[0, WIDEST_LINE]}#{Text::ELLIPSIS}" : safe
        end
      end
    end
  end
end
