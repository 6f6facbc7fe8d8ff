# frozen_string_literal: true

module Railgauge
  module Running
    # Records the outside calls of an experiment's apps, and keeps the answers once a replay has shown that they work.
    class RecordingRun
      attr_reader :path #: String
      # It knows what was sent, also after a failure.
      attr_reader :recorder #: Outside::Recording::Recorder
      # The answers that were written: the new ones, and those of the last recording that nothing has replaced.
      attr_reader :fresh #: Array[Outside::Answer]
      attr_reader :kept #: Array[Outside::Answer]

      # @rbs @experiment: Experiment
      # @rbs @notify: notify
      # @rbs @workloads: Array[Workload]
      # @rbs @earlier: Array[Outside::Answer]

      #: (Experiment, notify: notify) -> void
      def initialize(experiment, notify:)
        @experiment = experiment
        @notify = notify
        @workloads = own_apps
        @path = Config::ExperimentFile.recording_of(@workloads.fetch(0))
        @earlier = File.exist?(path) ? Outside::RecordingFile.new(path).read : []
        @recorder = Outside::Recording::Recorder.new { |call| notify.call("Sending #{shown(call)}") }
        @fresh, @kept = [], []
        refuse_unwritable
      end

      # Nothing is written if no call was answered.
      #: () -> void
      def call
        System::MachineLock.hold(waiting: @notify) { @workloads.each { |workload| record(workload) } }
        Outside::RecordingFile.new(path).write(fresh + kept) if fresh.any?
      end

      # The method and the URL, without secrets.
      #: (Outside::Call) -> String
      def shown(call)
        masker = masker_for([Outside::Recording::Sent.new(call:)])
        masker.pattern(Outside::Generality.pattern_of(call)).to_s
      end

      # What `allow` lets the apps reach by themselves.
      #: () -> Array[String]
      def allowed = @workloads.flat_map(&:allow).reject { |entry| entry.start_with?("/") }.uniq

      private

      # Those that differ only in the mix of their actions make the same calls.
      #: () -> Array[Workload]
      def own_apps
        apps = @experiment.workloads.select { |workload| workload.kind_traits.serves_http && !workload.builtin }
        return apps.uniq { |workload| workload.mix_of || workload.name } if apps.any?

        raise InputError.new("there is no app of your own to record",
          at: @experiment.workloads.fetch(0).location, hint: "a script or a command reaches a host with `allow`")
      end

      # Before any call is sent in vain.
      #: () -> void
      def refuse_unwritable
        folder = File.dirname(path)
        folder = File.dirname(folder) unless File.exist?(folder)
        raise InputError, "cannot write #{path}" unless File.directory?(folder) && File.writable?(folder)
      end

      #: (Workload) -> void
      def record(workload)
        RecordingSession.open(workload, @experiment, notify: @notify) do |session|
          @notify.call("Recording #{workload.name}")
          session.record(recorder)
          session.take_caveats.each { |caveat| @notify.call(caveat.message) }
          mask_answers
          check_replay(session, workload) if fresh.any?
        end
      end

      #: () -> void
      def mask_answers
        masker = masker_for(recorder.sent)
        @fresh = recorder.answers.map { |answer| masker.answer(answer) }.uniq(&:pattern)
        @kept = @earlier.reject { |old| fresh.any? { |answer| answer.pattern.replaces?(old.pattern) } }
      end

      #: (Array[Outside::Recording::Sent]) -> Outside::Recording::Masker
      def masker_for(sent) = Outside::Recording::Masker.new(sent, known: System::Masking::Known.secrets.values)

      # From a file, as a run would.
      #: (RecordingSession, Workload) -> void
      def check_replay(session, workload)
        @notify.call("Playing #{workload.name} again from the answers, with no call let through")
        System::Scratch.open do |folder|
          file = Outside::RecordingFile.new(File.join(folder, File.basename(path)))
          file.write(fresh + kept)
          session.replay(file.read)
        end
      rescue MeasureError => error
        raise replay_failure(error)
      end

      # Real calls have been made for these answers, so they are not thrown away.
      #: (MeasureError) -> MeasureError
      def replay_failure(error)
        spare = path.sub(/\.json\z/, ".failed.json")
        Outside::RecordingFile.new(spare).write(fresh + kept)
        MeasureError.new(
          "the app does not work with the recorded answers: #{error.message}",
          at: error.at, details: error.details, variant: error.variant,
          hint: "they are in #{spare}, with made-up values for secrets. Mend that and rename it to " \
            "#{File.basename(path)}, or answer the call with `outside` in the scenario"
        )
      end
    end
  end
end
