# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RunnerTest < Test
    # Stands in for an app: it notes what it is asked for, and fails where its script says.
    class Recorder
      attr_reader :asked, :notes
      attr_accessor :fingerprints, :failures, :ratio

      def initialize
        @asked = []
        @notes = []
        @fingerprints = {"the app of forum" => "1"}
        @failures = {}
        @ratio = ->(number) { 0.8 + number * 0.001 }
      end

      def new(*, **) = self

      def note(text, code: nil) = notes << text

      def update(_run) = nil

      def prepare = nil

      def close = nil

      def identity = {}

      def logs = {"yjit" => "log"}

      def first_round(_pilot) = nil

      def pilot(**) = attempted(0) { Runs.pilot("forum", %w[plain yjit]) }

      def round(_pilot, number, attempt:)
        trials = {"plain" => 1.0, "yjit" => ratio.call(number)}.map { |variant, time| Trial.new(variant:, readings: {"time" => time}) }
        attempted(number) { Round.new(workload: "forum", number:, trials:) }
      end

      private

      def attempted(number)
        asked << number
        failure = failures[number]&.shift
        failure ? raise(failure) : yield
      end
    end

    def setup
      @recorder = Recorder.new
      @lock = ENV["RAILGAUGE_LOCK"]
      ENV["RAILGAUGE_LOCK"] = File.join(scratch, "lock")
    end

    def teardown = ENV["RAILGAUGE_LOCK"] = @lock

    def test_a_clear_gain_stops_at_the_first_look
      assert_equal 3, measure.rounds.size
      assert_equal [*0..3], @recorder.asked
    end

    def test_noise_goes_on_to_the_last_look
      @recorder.ratio = ->(number) { number.even? ? 1.3 : 0.77 }
      assert_equal 12, measure(max_rounds: 12).rounds.size
    end

    def test_resume_repeats_an_interrupted_round_whole
      interrupt_at(3)
      assert_equal 3, measure.rounds.size
      assert_equal [3], @recorder.asked
    end

    def test_a_finished_run_gets_no_further_look
      measure
      @recorder.asked.clear
      assert_equal 3, measure.rounds.size
      assert_empty @recorder.asked
    end

    def test_resume_names_what_has_changed
      interrupt_at(3)
      assert_match(/the experiment changed/, assert_raises(InputError) { measure(margin: 0.05) }.message)
      @recorder.fingerprints = {"the app of forum" => "2"}
      assert_match(/the app of forum changed/, assert_raises(InputError) { measure }.message)
      assert_empty @recorder.asked
    end

    def test_a_start_that_measured_nothing_may_be_mended
      interrupt_at(1)
      assert_equal 0.05, measure(margin: 0.05).experiment.margin
    end

    def test_the_default_folder_resumes_only_the_same_unfinished_question
      Dir.chdir(scratch) do
        interrupt_at(3, out: nil)
        measure(out: nil)
        assert_equal [3], @recorder.asked
        interrupt_at(2, out: nil)
        measure(out: nil, margin: 0.05)
        assert_equal %w[example example-2 example-3], Dir.children("railgauge-runs").sort
        assert_includes @recorder.notes, "Not resuming railgauge-runs/example-2, because the experiment has changed"
      end
    end

    def test_a_void_round_is_kept_and_run_again
      @recorder.failures = {2 => [wrong]}
      assert_equal [[2, "got 500"]], measure.voids.map { |void| [void.number, void.cause] }
      assert_equal [0, 1, 2, 2, 3, 4, 5], @recorder.asked
    end

    def test_repeated_voids_stop_the_run
      @recorder.failures = {2 => [wrong] * 3}
      assert_match(/got 500; stopped after 3 void/, assert_raises(MeasureError) { measure }.message)
    end

    def test_voids_in_many_rounds_stop_the_run
      @recorder.failures = (1..5).to_h { |number| [number, [wrong]] }
      assert_match(/stopped after 4 void/, assert_raises(MeasureError) { measure }.message)
    end

    def test_a_hang_or_a_broken_app_is_not_tried_again
      [{1 => [wrong(final: true)]}, {0 => [wrong(served: 0)]}].each_with_index do |failures, index|
        @recorder.failures = failures
        assert_raises(TrialFailure) { measure(out: File.join(scratch, index.to_s)) }
      end
      assert_equal [0, 1, 0], @recorder.asked
    end

    private

    def wrong(final: false, served: 50) = TrialFailure.new("got 500", variant: "yjit", served:, final:)

    def interrupt_at(number, **options)
      @recorder.failures = {number => [Interrupt]}
      assert_raises(Interrupt) { measure(**options) }
      @recorder.asked.clear
    end

    def measure(out: File.join(scratch, "run"), **settings)
      Running::Runner.new(Runs.plan(**settings).experiment, out:, progress: @recorder, kinds: {"app" => @recorder}).call
    end
  end
end
