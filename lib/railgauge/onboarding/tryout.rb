# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Runs an app in a copy as a run would, to ask it questions and to try a scenario.
    class Tryout
      SEED = Seed.new(number: 1) #: Seed

      # The JIT that the app ran with in `try`.
      attr_reader :jit #: String?

      # @rbs @app: Measuring::App::Driver
      # @rbs @jobs: Measuring::Jobs::Policy

      #: [T] (Workload, Variant, notify: notify) { (Tryout) -> T } -> T
      def self.open(workload, variant, notify:)
        experiment = Experiment.new(name: "init", workloads: [workload], variants: [variant])
        jobs = Measuring::Jobs::Policy.new(workload, experiment)
        Measuring::App::Driver.open(workload, experiment, notify:) { |app| yield new(app, jobs) }
      end

      #: (Measuring::App::Driver, Measuring::Jobs::Policy) -> void
      def initialize(app, jobs)
        @app = app
        @jobs = jobs
      end

      # It needs only the app's gems, and so comes before `prepare`.
      #: () -> ProbeClient::DatabaseReport
      def databases
        @app.install
        Staging::DevelopmentPasswords.report_of(@app.slots.fetch(0))
      end

      #: () -> void
      def prepare = @app.prepare

      #: () -> RouteReport
      def routes = RouteReport.from_stored(run_task("routes").records("routes").fetch(0))

      # The scenario file's actions, each with its problem if it has one. A failure to boot or sign in is raised.
      #: (String, Array[Draft]) -> Array[Draft]
      def try(file, drafts)
        sites = Measuring::App::Sites.new(Traffic::ScenarioFile.new(file).read)
        launcher = Measuring::App::Launcher.new(@app.slots, sites, jobs: @jobs)
        @jobs.until_settled { @app.data.retry_with_copies { play(launcher, drafts) } }
      end

      # Of the jobs that `try` could not run.
      #: () -> Array[Caveat]
      def job_caveats = @jobs.take_caveats

      # What the fence has refused since this was last asked.
      #: () -> Array[Refusal]
      def take_refusals = @app.take_refusals

      private

      #: (Measuring::App::Launcher, Array[Draft]) -> Array[Draft]
      def play(launcher, drafts)
        launcher.serve(Measuring::Trials::Attempt.numbered(0, slots: @app.slots, seed: SEED)) do |servers|
          server = servers.fetch(0)
          tried = drafts.map { |draft| outcome_of(draft, server).tap { server.jobs&.run } }
          @jit = jit_of(server)
          tried
        end
      end

      # Runs one of the probe's tasks, which announces what it finds under its own name.
      #: (String) -> ProbeClient::Channel
      def run_task(name)
        slot = @app.slots.fetch(0)
        @app.data.retry_with_copies do
          slot.reset
          Staging::Task.new(slot, Staging::Task.probe_words(name), purpose: "reading the #{name}").run
        end
      end

      # Nil if an action has brought the server down.
      #: (Measuring::App::Server) -> String?
      def jit_of(server)
        server.prove.fetch(0).jit if server.has_served?
      rescue TrialFailure
        nil
      end

      # An app may swallow the error of a call, and then fail for want of its answer.
      #: (Draft, Measuring::App::Server) -> Draft
      def outcome_of(draft, server)
        earlier_calls = refused_calls(server)
        server.play(Traffic::Step.new(action: draft.name, user: 1, seed: SEED.number))
        draft
      rescue TrialFailure, Traffic::ScenarioError => error
        return draft.with(calls_outside: true) if error.code == :outside_call || refused_calls(server) != earlier_calls

        draft.with(problem: System::Masking::Known.scrub([error.problem, error.hint].compact.join("; ")))
      end

      #: (Measuring::App::Server) -> Integer
      def refused_calls(server) = server.events.refusals.count(&:web?)
    end
  end
end
