# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # One section of a comment. Each of its texts is cut to a width, so that none can fill the screen.
      class Part
        # In columns.
        WIDEST_NAME = 40 #: Integer
        WIDEST_LINE = 90 #: Integer

        attr_reader :findings #: Analysis::Findings

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
        end

        # Markdown for at most so many items. None if there is nothing to say.
        #: (Integer) -> Array[String]
        def blocks(most) = raise(NotImplementedError)

        private

        # Combining marks take no column, so characters are counted too.
        #: (String, Integer) -> String
        def cut(words, columns)
          whole = Text.safe(words)
          start = Text.truncate(whole[0, columns].to_s, columns)
          (start == whole) ? whole : "#{start}#{Text::ELLIPSIS}"
        end

        # Names and paths differ most at their ends.
        #: (String, ?Integer) -> String
        def short(name, columns = WIDEST_NAME)
          Text.truncate_start(Text.safe(name).chars.last(columns + 1).join, columns)
        end

        #: (String, ?Integer) -> String
        def name_as_code(name, columns = WIDEST_NAME) = MarkdownSyntax.code(short(name, columns))

        # With its workload and its variant, where the run has several.
        #: (String, workload: String, variant: String) -> String
        def action_label(action, workload:, variant:)
          names = [] #: Array[String]
          names << workload unless findings.workloads.one?
          names << variant unless findings.run.experiment.candidates.one?
          short([*names, action].join(" · "))
        end

        # The title says what is left out.
        #: (String, shown: Integer, of: Integer) -> String
        def title(words, shown:, of:) = "**#{words}**#{" (#{Numbers.grouped(of - shown)} not shown)" if shown < of}"

        # The block gives the Markdown of one item.
        #: [T] (String, Array[T], Integer) { (T) -> String } -> Array[String]
        def titled_list(words, items, most)
          return [] if items.empty?

          bullets = items.first(most).map { |item| "- #{yield item}" }
          [[title(words, shown: bullets.size, of: items.size), *bullets].join("\n")]
        end
      end
    end
  end
end
