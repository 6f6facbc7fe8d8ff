# frozen_string_literal: true

module Railgauge
  module Store
    # Where a run goes when no folder is named: the latest of that name if it can be resumed, or else a new one.
    module DefaultFolder
      PARENT = "railgauge-runs" #: String

      # The named folder, if there is one.
      #: (String?, String, Planning) { (String) -> void } -> RunFolder
      def self.unless_given(path, name, planning, &notify) = path ? RunFolder.new(path) : self.for(name, planning, &notify)

      #: (String, Planning) { (String) -> void } -> RunFolder
      def self.for(name, planning)
        paths = (1..).lazy.map { |number| File.join(PARENT, (number == 1) ? name : "#{name}-#{number}") }
        taken = paths.take_while { |path| File.exist?(path) }.to_a
        run = taken.last&.then { |path| unfinished(RunFolder.new(path)) }
        changes = run ? planning.changes_since(run.plan) : []
        return RunFolder.new(taken.fetch(-1)) if run && (changes.empty? || run.rounds.empty?)

        yield "Not resuming #{taken.last}, because #{changes.first} has changed" if run
        RunFolder.new(paths.drop(taken.size).first.to_s)
      end

      #: (RunFolder) -> Run?
      def self.unfinished(folder)
        run = folder.read
        run unless Analysis::Stopping.new(run).nothing_left?
      rescue InputError
        nil
      end
      private_class_method :unfinished
    end
  end
end
