# frozen_string_literal: true

module Railgauge
  module Store
    # Where a run goes when no folder is named: the latest of that name if it can be resumed, or else a new one.
    module DefaultFolder
      PARENT = "railgauge-runs" #: String

      # The named folder, if there is one.
      #: (String?, String, Planning) { (String) -> void } -> RunFolder
      def self.unless_given(path, name, planning, &notify)
        return RunFolder.new(path) if path

        choose(name, planning, &notify)
      end

      #: (String, Planning) { (String) -> void } -> RunFolder
      def self.choose(name, planning)
        taken_count = 0
        taken_count += 1 while File.exist?(numbered_path(name, taken_count + 1))
        unused = RunFolder.new(numbered_path(name, taken_count + 1))
        return unused if taken_count.zero?

        latest = RunFolder.new(numbered_path(name, taken_count))
        run = unfinished_run_in(latest)
        return unused unless run

        changes = planning.changes_since(run.plan)
        return latest if changes.empty? || run.rounds.empty?

        yield "Not resuming #{latest.path}, because #{changes.first} has changed"
        unused
      end

      #: (String, Integer) -> String
      def self.numbered_path(name, number) = File.join(PARENT, (number == 1) ? name : "#{name}-#{number}")

      #: (RunFolder) -> Run?
      def self.unfinished_run_in(folder)
        run = folder.read
        run unless Analysis::Stopping.new(run).nothing_left?
      rescue InputError
        nil
      end
      private_class_method :choose, :numbered_path, :unfinished_run_in
    end
  end
end
