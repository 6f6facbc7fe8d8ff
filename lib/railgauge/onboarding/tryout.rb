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

      #: (TrialFailure | Traffic::ScenarioError) -> String
      def self.problem_of(error) = System::Masking::Known.scrub([error.problem, error.hint].compact.join("; "))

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
      def routes = RouteReport.from_stored(run_task("routes", purpose: "reading the routes"))

      # Takes the file that probe/tasks/recognize.rb reads.
      #: (String) -> Logs::Recognition
      def recognize(list) = Logs::Recognition.from_stored(run_task("recognize", list, purpose: "matching the log"))

      # Gives the scenario with the problem of each part that has one, and with the way of each action that worked.
      # Its uploads are relative to the file. A failure to boot is raised.
      #: (ScenarioText, file: String) -> ScenarioText
      def try(text, file:)
        return text if text.actions.all?(&:problem)

        scenario = playable(text).with(file:)
        lists = Measuring::App::RecordReading.new(scenario, @app.slots.fetch(0), @app.data).lists
        tours = lists.transform_values { |list| Trying::Tour.new(list) }
        try_signed_in_or_not(text, scenario.with(lists: tours), tours)
      end

      # Of the jobs that `try` could not run.
      #: () -> Array[Caveat]
      def job_caveats = @jobs.take_caveats

      # What the fence has refused since this was last asked.
      #: () -> Array[Refusal]
      def take_refusals = @app.take_refusals

      private

      #: (ScenarioText) -> Traffic::Scenario
      def playable(text)
        System::Scratch.open do |folder|
          file = File.join(folder, "scenario.rb")
          File.write(file, text.with(actions: Trying::Selection.spread(text.actions)).to_s)
          Traffic::ScenarioFile.new(file).read
        end
      end

      # The actions' failures are kept, so one that points at a line of the scenario is that of signing in.
      #: (ScenarioText, Traffic::Scenario, Hash[String, Trying::Tour]) -> ScenarioText
      def try_signed_in_or_not(text, scenario, tours)
        text.with(actions: play(scenario, text.actions, tours))
      rescue TrialFailure, Traffic::ScenarioError => error
        raise unless scenario.sign_in && error.at && error.code != :outside_call

        actions = play(scenario.with(sign_in: nil), text.actions, tours)
        text.with(actions:, sign_in_problem: Tryout.problem_of(error))
      end

      #: (Traffic::Scenario, Array[Draft], Hash[String, Trying::Tour]) -> Array[Draft]
      def play(scenario, drafts, tours)
        slot = @app.slots.fetch(0)
        slot.recorder_settings = ProbeClient::ProbeSettings.of({"reached" => true})
        launcher = Measuring::App::Launcher.new([slot], Measuring::App::Sites.new(scenario), jobs: @jobs)
        @jobs.until_settled do
          @app.data.retry_with_copies do
            launcher.serve(Measuring::Trials::Attempt.numbered(0, slots: [slot], seed: SEED)) do |servers|
              server = servers.fetch(0)
              Trying::Selection.new(server, tours).call(drafts).tap { @jit = jit_of(server) }
            end
          end
        end
      end

      # Runs one of the probe's tasks, and gives what it announces under its own name.
      #: (String, *String, purpose: String) -> Hash[String, untyped]
      def run_task(name, *arguments, purpose:)
        slot = @app.slots.fetch(0)
        channel = @app.data.retry_with_copies do
          slot.reset
          Staging::Task.new(slot, [*Staging::Task.probe_words(name), *arguments], purpose:).run
        end
        channel.records(name).fetch(0)
      end

      # Nil if an action has brought the server down.
      #: (Measuring::App::Server) -> String?
      def jit_of(server)
        server.prove.fetch(0).jit if server.has_served?
      rescue TrialFailure
        nil
      end
    end
  end
end
