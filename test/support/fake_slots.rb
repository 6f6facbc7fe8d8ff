# frozen_string_literal: true

module Railgauge
  # Real slots on the Ruby that runs the tests, for tests that start no program in them.
  module FakeSlots
    # A resource that notes what it is told, and answers as the test has set it.
    class Resource < Datastores::Resource
      attr_reader :calls
      attr_accessor :env, :ports, :measured_pids, :busy_answers, :settings

      def initialize(key)
        super
        @calls = []
        @env = {}
        @ports = []
        @measured_pids = []
        @busy_answers = []
        @settings = {}
      end

      def start_trial = calls << :start

      def stop_trial = calls << :stop

      def keep_as_start(twins) = calls << twins

      def probe_settings = ProbeClient::ProbeSettings.of(settings)

      def busy? = busy_answers.shift || false
    end

    def fake_workload(**fields)
      Workload.script("bench", write("bench.rb", ""), root: scratch, bundled: false).with(**fields)
    end

    def fake_slots(*names, workload: fake_workload, env: {})
      names.map do |name|
        variant = Variant.new(name:, env:)
        launch = Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: scratch)
        Staging::Slot.new(workload, launch, files: Staging::InPlace.new(scratch), folder: File.join(scratch, name))
      end
    end

    def attempt_of(slots, seed: 1) = Measuring::Trials::Attempt.numbered(0, slots:, seed: Seed.new(number: seed))
  end
end
