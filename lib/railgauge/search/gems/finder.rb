# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # Finds the smallest set of an upgrade's gems that carries its loss. The code stays the same, the gems move in
      # group by group, and a Narrowing finds the group at which the loss begins. If that alone has too little of it,
      # the search goes on from there.
      class Finder
        OLD = "old gems" #: String
        NEW = "new gems" #: String
        MOST_PASSES = 3 #: Integer

        # @rbs @experiment: Experiment
        # @rbs @good: Bundle
        # @rbs @bad: Bundle
        # @rbs @upgrade: Upgrade
        # @rbs @step_runner: StepRunner
        # @rbs @notify: notify

        # The experiment has one workload with one primary metric, and one variant.
        #: (Experiment, Commits, step_runner: StepRunner, notify: notify) -> void
        def initialize(experiment, commits, step_runner:, notify:)
          @experiment = experiment
          @good = Bundle.at(commits.good, root:)
          @bad = Bundle.at(commits.bad, root:)
          @upgrade = Upgrade.new(@good.lock_file, @bad.lock_file)
          @step_runner = step_runner
          @notify = notify
        end

        #: () -> Blame
        def call
          refuse if @upgrade.names.empty?
          @notify.call("#{Reports::Numbers.count(@upgrade.names.size, "gem")} changed")
          mixes, first = first_pass
          blame = Blame.new(outcome: first.outcome, upgrade: @upgrade, commit: mixes.commit, ends: first.ends_result)
          first.ends_result.overall.loss? ? follow(mixes, blame, first) : without_loss(blame)
        ensure
          # A Gemfile may hold the password of a gem server.
          @step_runner.discard(Mixes::PATCHES)
        end

        private

        #: () -> String
        def root = @experiment.workloads.fetch(0).root

        #: () -> bot
        def refuse
          raise InputError.new("both commits lock the same gems", hint: "leave --gems out to search the commits")
        end

        # The old code may not boot with the new gems, and then the new code is tried with the old ones.
        #: () -> [Mixes, Bisection]
        def first_pass
          on_good = mixes_on(@good, @bad)
          [on_good, narrow(on_good, [])]
        rescue MeasureError => error
          raise unless code_changed? && error.variant != OLD && Narrowing::FATAL_CODES.none?(error.code)

          @notify.call("Taking the bad commit's code, since the good one's fails with the new gems: #{error.message}")
          on_bad = mixes_on(@bad, @good)
          [on_bad, narrow(on_bad, [])]
        end

        #: (Bundle, Bundle) -> Mixes
        def mixes_on(code, other) = Mixes.new(@experiment.baseline, @upgrade, code:, other:, step_runner: @step_runner)

        #: () -> bool
        def code_changed?
          paths = System::Git.run(root, "diff-tree", "-r", "--name-only", "--relative", @good.commit, @bad.commit)
          (paths.to_s.lines(chomp: true) - [@good.path, @good.lock_path]).any?
        end

        # By label, the gems that each step adds to the one before it.
        #: (Array[String]) -> Hash[String, Array[String]]
        def steps_from(known)
          start = known.empty? ? OLD : "only #{Names.of(known)}"
          groups = @upgrade.groups.reject { |group| group.intersect?(known) }
          steps = groups.to_h { |group| [(group == groups.last) ? NEW : "up to #{Names.of(group)}", group] }
          {start => known}.merge(steps)
        end

        #: (Mixes, Array[String]) -> Bisection
        def narrow(mixes, known)
          moved = [] #: Array[String]
          variants = steps_from(known).to_h { |label, group| [label, mixes.variant(label, moved += group)] }
          Narrowing.new(@experiment, variants, step_runner: mixes, notify: @notify).call
        end

        #: (Mixes, Blame, Bisection) -> Blame
        def follow(mixes, earlier, pass)
          blame = earlier.with(passes: [*earlier.passes, pass])
          more = suspects_in(pass, steps_from(@upgrade.completed(blame.suspects)))
          return blame.with(outcome: (pass.outcome == "spread") ? "spread" : "inconclusive") if more.empty?

          blame = confirmed(mixes, blame.with(suspects: blame.suspects + more))
          known = @upgrade.completed(blame.suspects)
          return blame if blame.outcome != "spread" || blame.passes.size == MOST_PASSES || known == @upgrade.names

          follow(mixes, blame, narrow(mixes, known))
        end

        # Gems between which no step could be measured count as one group.
        #: (Bisection, Hash[String, Array[String]]) -> Array[String]
        def suspects_in(pass, steps)
          confirmation = pass.confirmation
          return confirmation.worse? ? steps.fetch(confirmation.variant) : [] if confirmation
          return [] unless pass.outcome == "skipped"

          first, last = pass.range.map { |label| steps.keys.index(label).to_i }
          steps.values[(first.to_i + 1)..last].to_a.flatten
        end

        #: (Mixes, Blame) -> Blame
        def confirmed(mixes, blame)
          loss = blame.passes.fetch(0).loss
          result = try_alone(mixes, @upgrade.completed(blame.suspects), blame.passes.fetch(0))
          comparison = loss.comparison_in(result.run)
          carries = comparison&.worse? && loss.share_of(comparison) >= loss.cautious_share * Narrowing::LEAST_SHARE
          outcome = carries ? "found" : "spread"
          blame.with(confirmation: result, outcome: result.doubts.any? ? "inconclusive" : outcome)
        end

        # If they are the first group, the first pass has tried just that.
        #: (Mixes, Array[String], Bisection) -> StepResult
        def try_alone(mixes, names, first)
          tried = first.confirmation_result
          return tried if tried && names == @upgrade.groups.fetch(0)

          label = "only #{Names.of(names)}"
          @notify.call("Trying #{label}")
          variants = {OLD => mixes.variant(OLD, []), label => mixes.variant(label, names)}
          steps = NarrowingSteps.new(@experiment, variants, step_runner: mixes)
          steps.compare("alone", variants.keys, first.loss, share: 0.25, aim: Aim::SIZE)
        end

        # The loss that the user saw may lie in the app's own code.
        #: (Blame) -> Blame
        def without_loss(blame)
          return blame unless blame.outcome == "no_loss" && code_changed?

          variants = [@good.commit, @bad.commit].to_h do |commit|
            [commit, @experiment.baseline.with(name: Commits.abbreviate(commit), ref: commit)]
          end
          whole = NarrowingSteps.new(@experiment, variants, step_runner: @step_runner).compare_ends(variants.keys)
          blame.with(whole:, outcome: whole.overall.loss? ? "code" : "no_loss")
        end
      end
    end
  end
end
