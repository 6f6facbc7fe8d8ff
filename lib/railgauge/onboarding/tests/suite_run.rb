# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Runs an app's tests in a copy of it, inside the fence, on an empty database of their own.
      class SuiteRun
        MOST_TESTS = 500 #: Integer
        MOST_SECONDS = 120 #: Integer
        # For the app to boot, and for the last test to end.
        GRACE_SECONDS = 180 #: Integer
        POLL_SECONDS = 1.0 #: Float
        PROGRESS_SECONDS = 10.0 #: Float
        ENVIRONMENT = {"RAILS_ENV" => "test", "RACK_ENV" => "test"}.freeze #: Hash[String, String]

        # @rbs @suites: Array[Suite]
        # @rbs @notify: notify
        # @rbs @told_at: Float

        #: (Array[Suite], notify: notify) -> void
        def initialize(suites, notify:)
          @suites = suites
          @notify = notify
          @told_at = System::Clock.now
        end

        # It raises MeasureError if no test can be run at all.
        #: (Workload, Variant) -> Recording
        def call(workload, variant)
          testing = for_tests(workload)
          plain = variant.with(env: without_databases(variant.env).except(*ENVIRONMENT.keys))
          experiment = Experiment.new(name: "tests", workloads: [testing], variants: [plain])
          Measuring::App::Driver.open(testing, experiment, notify: @notify) do |app|
            app.install
            app.data.prepare(app.slots, files: Staging::VariantFiles.new(testing, [plain]))
            @suites.map { |suite| app.data.retry_with_copies { run(suite, app.slots.fetch(0)) } }.inject(:+)
          end
        end

        private

        # Tests empty their database, so nothing of the user's is open to them but the servers that copies are made on.
        # A workload with a `setup` may name a database that does not exist.
        #: (Workload) -> Workload
        def for_tests(workload)
          workload.with(
            env: without_databases(workload.env).merge(ENVIRONMENT),
            setup: [Staging::Task.probe_words("test_database")],
            shared_database: false, shared_cache: false, allow: workload.allow.grep(%r{\A[^/].*:\d+\z}),
            database_latency_seconds: 0.0, recording: nil
          )
        end

        #: (Hash[String, String]) -> Hash[String, String]
        def without_databases(env) = env.reject { |name, _url| name.match?(Staging::DevelopmentPasswords::VARIABLE) }

        #: (Suite, Staging::Slot) -> Recording
        def run(suite, slot)
          slot.reset
          @notify.call("Making an empty database for the tests")
          Staging::Task.new(slot, slot.workload.setup.fetch(0), purpose: "making the test database").run
          most_tests, most_seconds = [MOST_TESTS, MOST_SECONDS].map { |most| most / @suites.size }
          files = Reports::Numbers.count(suite.files.size, "file")
          @notify.call("Running the tests of #{files}: at most #{most_tests} tests, for at most #{most_seconds} s")
          arguments = [suite.framework, most_tests.to_s, most_seconds.to_s, *suite.files]
          probed = slot.commands.task_command(Staging::Task.probe_words("tests") + arguments)
          ending = await(slot.fence.start(probed), probed.channel, seconds: most_seconds.to_i + GRACE_SECONDS)
          Staging::CopyWanted.check(slot, probed.channel)
          recording_of(slot, probed.channel, ending)
        end

        # Nil if they had to be stopped.
        #: (Fence::Warden, ProbeClient::Channel, seconds: Integer) -> Fence::Ending?
        def await(warden, channel, seconds:)
          deadline = System::Clock.now + seconds
          until warden.ending(wait_seconds: POLL_SECONDS) || channel.events.copy_request || System::Clock.now > deadline
            tell_progress(channel)
          end
          warden.ending
        ensure
          warden.stop
        end

        #: (ProbeClient::Channel) -> void
        def tell_progress(channel)
          return if System::Clock.now - @told_at < PROGRESS_SECONDS

          @told_at = System::Clock.now
          so_far = Recording.of(channel)
          @notify.call("  #{so_far.results.size} of #{so_far.chosen} tests") if so_far.results.any?
        end

        # Tests that ended before a crash are still of use.
        #: (Staging::Slot, ProbeClient::Channel, Fence::Ending?) -> Recording
        def recording_of(slot, channel, ending)
          recording = Recording.of(channel)
          return recording if ending&.success? && recording.results.any?

          cause = slot.failure_evidence(channel).exception || slot.log_text[/^\S*(Error|Exception)\b.*(\n.*)?/]
          how = ending ? "ended early" : "hung, and were stopped"
          recording.with(interruption: ["The tests #{how}", cause&.split&.join(" ")].compact.join(": "))
        end
      end
    end
  end
end
