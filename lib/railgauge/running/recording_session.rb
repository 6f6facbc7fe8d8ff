# frozen_string_literal: true

module Railgauge
  module Running
    # Plays one workload under each variant while its outside calls are recorded, and then again from the recording.
    class RecordingSession
      # Of each action. Values that vary must show that they do.
      PLAYS = 8 #: Integer
      REPLAYS = 2 #: Integer
      QUIET_SECONDS = 0.005 #: Float

      # @rbs @driver: Measuring::App::Driver
      # @rbs @seed: Seed

      #: [T] (Workload, Experiment, notify: notify) { (RecordingSession) -> T } -> T
      def self.open(workload, experiment, notify:)
        unrecorded = workload.with(recording: nil)
        Measuring::App::Driver.open(unrecorded, experiment, notify:) do |driver|
          yield new(driver, Seed.new(number: experiment.seed).derive("record"))
        end
      end

      #: (Measuring::App::Driver, Seed) -> void
      def initialize(driver, seed)
        @driver = driver
        @seed = seed
      end

      #: (Outside::Recording::Recorder) -> void
      def record(recorder)
        answers = recorder.written = Outside::Answers.new(written:)
        @driver.answer_with(Staging::Answering.new(answers, recording: true) { Outside::Wire::Server.new(recorder) })
        recorder.expect("set-up", play: nil)
        @driver.prepare
        @driver.slots.each do |slot|
          recorder.expect("#{slot.name} boot", play: nil)
          play(slot, PLAYS) { |action, number| recorder.expect("#{slot.name} #{action}", play: number) }
        end
      end

      # Such as of a job that was left out, and whose calls are so missing.
      #: () -> Array[Caveat]
      def take_caveats = @driver.take_caveats

      # An action that fails raises.
      #: (Array[Outside::Answer]) -> void
      def replay(recorded)
        answers = Outside::Answers.new(written:, recorded:)
        server = Outside::Wire::Server.new(Outside::Replayer.new(answers))
        @driver.answer_with(Staging::Answering.new(answers) { server })
        @driver.slots.each { |slot| play(slot, REPLAYS) { nil } }
      end

      private

      #: () -> Array[Outside::Answer]
      def written = @driver.launcher.sites.scenario.outside

      # It yields before each step.
      #: (Staging::Slot, Integer) { (String, Integer) -> void } -> void
      def play(slot, times)
        @driver.until_settled do
          @driver.launcher.serve(Measuring::Trials::Attempt.numbered(0, slots: [slot], seed: @seed)) do |servers|
            server = servers.fetch(0)
            times.times.to_a.product(server.scenario.actions.keys).each do |number, action|
              yield action, number
              user = number % slot.workload.users + 1
              play_step(server, Traffic::Step.new(action:, user:, seed: @seed.derive(action, number).number))
            end
          end
        end
      end

      # What it has left to other threads or to jobs is done before the next.
      #: (Measuring::App::Server, Traffic::Step) -> void
      def play_step(server, step)
        taker = Measuring::Turns::TurnTaker.new(server)
        taker.take(Measuring::Trials::Tally.new, quiet_seconds: QUIET_SECONDS) { server.play(step) }
        Measuring::Turns::JobTurns.new([server]).take(0, quiet_seconds: QUIET_SECONDS)
      end
    end
  end
end
