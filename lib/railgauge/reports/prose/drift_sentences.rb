# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # What a chain of runs adds up to, and how to look into it.
      class DriftSentences
        SHORT_COMMIT = 12 #: Integer
        # Such a name has meant another commit in each run.
        MOVING_REF = /HEAD|[~^@]/ #: Regexp

        # @rbs @chain: Analysis::Drift::Chain

        #: (Analysis::Drift::Chain) -> void
        def initialize(chain)
          @chain = chain
        end

        #: () -> Array[String]
        def to_a = ["#{subject} #{finding}.", across_workloads, doubts].compact

        # For a shell. Nil unless the chain has drifted, and runs between commits.
        #: () -> String?
        def bisect_command
          words = (app_words || ruby_words if @chain.drifted?)
          Provenance.command_line(["bisect", *words, *question_words]) if words
        end

        private

        #: () -> Analysis::Drift::Link
        def first = @chain.links.fetch(0)

        #: () -> Analysis::Drift::Link
        def last = @chain.links.fetch(-1)

        #: () -> String
        def subject
          span = "from #{name_of(first.from)} to #{name_of(last.to)}"
          workloads = @chain.workloads.join(" and ")
          "Over #{@chain.links.size} runs #{span}, #{Figures.label(last.metric.name)} on #{workloads}"
        end

        #: () -> String
        def finding
          total = @chain.total
          change = Figures.new(total).change_with_range
          margin = "the margin of #{Numbers.percent(@chain.margin)}"
          case total.verdict
          when "worse" then "has drifted by #{change}. It passed #{margin} at #{@chain.passed_at&.folder}"
          when "better" then "has improved by #{change}"
          when "equivalent" then "has stayed within #{margin}, at #{change}"
          else "has changed by #{change}, which shows no drift past #{margin}, and does not rule one out"
          end
        end

        #: () -> String?
        def across_workloads
          "No one program was measured from end to end." unless @chain.workloads.one?
        end

        #: () -> String?
        def doubts
          count = @chain.links.count(&:doubtful)
          "In #{count} of those runs the work differed or the figures are in doubt." if count.positive?
        end

        # A branch's name has moved on since.
        #: (Analysis::Drift::Side) -> String
        def name_of(side)
          commit = side.commit if @chain.links.any?(&:changes_code?)
          commit ? commit[0, SHORT_COMMIT].to_s : side.variant.name
        end

        # The last run may be of files that are in no commit.
        #: () -> Array[String]?
        def app_words
          return unless @chain.links.any?(&:changes_code?)

          commits = [first.from.commit, last.to.commit || last.from.commit].compact
          commits.map { |commit| commit[0, SHORT_COMMIT].to_s } if commits.uniq.size == 2
        end

        # The options that ask what the last run asked.
        #: () -> Array[String]
        def question_words
          workloads = last.plan.experiment.workloads.reject(&:load_of)
          workload = last.plan.experiment.workload(last.workload) || workloads.fetch(0)
          source = last.plan.source
          file = source || workload.builtin || workload.script || workload.root
          given = {
            "--file" => (file unless File.basename(file) == "railgauge.yml"),
            "--workload" => (workload.load_of || workload.name if source && workloads.size > 1),
            "--primary" => (last.metric.name unless last.metric.name == workload.mode_traits.primary)
          }
          given.compact.flatten
        end

        #: () -> Array[String]?
        def ruby_words
          builds = [first.from, last.to].filter_map { |side| side.variant.build }
          refs = builds.filter_map(&:ref).grep_v(MOVING_REF).uniq
          [*refs, "--ruby", builds.fetch(0).source] if refs.size == 2
        end
      end
    end
  end
end
