# frozen_string_literal: true

module Railgauge
  module Staging
    # The app's own configuration of Puma, in one variant's copy.
    class PumaFile
      # @rbs @slot: Slot

      #: (Slot) -> void
      def initialize(slot)
        @slot = slot
      end

      # From the app's root, as Puma finds it. Nil if there is none.
      #: () -> String?
      def path
        candidates = ["config/puma/#{@slot.launch.env["RACK_ENV"]}.rb", "config/puma.rb"]
        candidates.find { |candidate| File.file?(File.join(@slot.root, candidate)) }
      end

      # Its lines, without comments and layout.
      #: () -> Array[String]
      def code
        found = path
        lines = found ? File.binread(File.join(@slot.root, found)).lines : [] #: Array[String]
        lines.map(&:strip).grep_v(/\A(#|\z)/)
      end

      # It raises MeasureError if Puma cannot read the file.
      #: (DataProvisioner) -> ProbeClient::PumaReport
      def read(data)
        # Railgauge sets this one itself, to size the pool of connections. For Puma, "-" is no file.
        forgotten = ["RAILS_MAX_THREADS"] - @slot.launch.env.keys
        words = [*resolved_workers, *Task.probe_words("puma"), path || "-", *forgotten]
        step = Cached::Step.new(@slot, Cached::Kind::SETTINGS, words)
        data.retry_with_copies do
          step.call { Task.new(@slot, words, purpose: "reading #{path || "Puma's settings"}").run.events.puma_report }
        end
      end

      private

      #: () -> Array[String]
      def resolved_workers
        env = @slot.launch.env
        ServerVariables.auto?(env) ? ["#{ServerVariables::WORKERS}=#{ServerVariables.settings(env).workers}"] : []
      end
    end
  end
end
