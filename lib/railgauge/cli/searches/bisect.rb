# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # Searches the commits of an app, or of Ruby, for the one that made a workload worse.
      class Bisect < Base
        #: (String, String) -> Integer
        def call(good_ref, bad_ref)
          experiment = with_chosen_metric(load_experiment(options.fetch_text("file")))
          source = ruby_source
          experiment = with_ruby_from(source, experiment) if source
          root = source || experiment.workloads.fetch(0).root
          commits = Search::Commits.new(root, good_ref, bad_ref, only_ends: options.given?("gems"))

          step_runner = step_runner_for(experiment, "bisect")
          return blame_gems(experiment, commits, step_runner) if options.given?("gems")

          of_ruby = !source.nil?
          search = Search::Bisect.new(experiment, commits.all, of_ruby:, step_runner:, notify: console.notifier)
          show(Search::BisectionReport.new(search.call, commits))
          ExitCode::DONE
        end

        private

        #: (Experiment, Search::Commits, Search::StepRunner) -> Integer
        def blame_gems(experiment, commits, step_runner)
          if ruby_source || experiment.baseline.gemfile
            hint = "leave out --ruby, and choose an experiment whose first variant has no `gemfile`"
            raise InputError.new("--gems searches the app's own lock file", hint:)
          end

          blame = Search::Gems::Finder.new(experiment, commits, step_runner:, notify: console.notifier).call
          show(Search::Gems::Report.new(blame))
          ExitCode::DONE
        end

        #: (Experiment) -> Experiment
        def with_chosen_metric(experiment)
          return experiment unless options.text("primary")

          workloads = experiment.workloads
          field = options.fetch_field("primary")
          experiment.with(primary: Config::Primaries.readable(field, workloads.fetch(0), among: workloads).first(1))
        end

        #: () -> String?
        def ruby_source
          path = options.text("ruby")
          File.expand_path(path) if path
        end

        # The variant keeps whatever else it says of its build.
        #: (String, Experiment) -> Experiment
        def with_ruby_from(source, experiment)
          variant = experiment.baseline
          build = variant.build&.with(source:) || Build.new(source:)
          experiment.with(variants: [variant.with(ruby: nil, build:)])
        end
      end
    end
  end
end
