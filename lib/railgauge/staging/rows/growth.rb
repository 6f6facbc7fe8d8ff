# frozen_string_literal: true

module Railgauge
  module Staging
    module Rows
      # Grows the databases of one variant's copy to the workload's `rows`. probe/tasks/rows.rb does the work.
      class Growth
        # Beside the variants' own: the one that trials start from, and a log or the cache.
        SPARE_COPIES = 2 #: Integer

        # @rbs @slots: Array[Slot]
        # @rbs @workload: Workload
        # @rbs @notify: notify
        # @rbs @shelf: System::Caching::Shelf

        # The slots are those that will start from the result. The first is grown.
        #: (Array[Slot], notify: notify) -> void
        def initialize(slots, notify:)
          @slots = slots
          @workload = slots.fetch(0).workload
          @notify = notify
          @shelf = System::Caching::Shelf.new("rows")
          Config::Databases::RowsReader.check(@workload, at: @workload.location("rows"))
        end

        # Gives the result to all the slots.
        #: (DataProvisioner) -> Outcome
        def prepare(data)
          step = Cached::Step.new(@slots.fetch(0), Cached::Kind::ROWS, wishes)
          reports = data.retry_with_copies { step.call(@slots.drop(1)) { grow } }
          note_cache if step.from_cache?
          Outcome.new(@workload, reports)
        end

        # Grows the first slot's copy as it is now.
        #: () -> Outcome
        def call = Outcome.new(@workload, grow)

        private

        # A table may fall short for want of room, which the next run may have.
        #: () -> Array[ProbeClient::GrowthReport]
        def grow
          reports = @shelf.lend { run }
          reports.each { |report| keep(report) }
          note_cache if reports.any?(&:from_cache?)
          @slots.fetch(0).trail&.spoil if reports.any? { |report| report.problems.any? }
          reports.map { |report| report.with(key: nil, file: nil) }
        end

        #: () -> void
        def note_cache = @notify.call("Took the grown rows of #{@workload.name} from the cache")

        #: () -> Array[String]
        def wishes = @workload.rows.flat_map { |table, size| [table, size.to_s] }

        # The probe names an entry and reads its data, but cannot write to the cache.
        #: () -> Array[ProbeClient::GrowthReport]
        def run
          folder = System::Caching::Settings.reads? ? @shelf.folder : File::NULL
          limit = System::Caching::Settings.limit_bytes
          words = [*Task.probe_words("rows"), folder, limit.to_s, copy_count.to_s, *wishes]
          Task.new(@slots.fetch(0), words, purpose: "rows").run.events.growth_reports
        end

        #: (ProbeClient::GrowthReport) -> void
        def keep(report)
          key = report.key
          file = report.file
          return unless key
          return @shelf.touch(key) unless file

          @shelf.store(key) { |data| IO.copy_stream(file, data) }
          File.delete(file)
        end

        # A revision keeps one more, once it is migrated.
        #: () -> Integer
        def copy_count = @slots.size + @slots.count(&:revision) + SPARE_COPIES
      end
    end
  end
end
