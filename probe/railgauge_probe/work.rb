# frozen_string_literal: true

module RailgaugeProbe
  # Notes what a program does beside its replies, so that variants can be compared. No timed process loads it.
  module Work
    LOCK = Mutex.new
    # Each has a `report`, which notes what it has gathered.
    SOURCES = []
    MOST_CHANGES = 50_000

    @notes = {}
    @told_columns = []

    # The field is one of the controller's Work::Effects.
    def self.note(field, item)
      LOCK.synchronize { (@notes[field] ||= []) << item }
    end

    def self.note_change(table, before, after)
      note("changes", "table" => table, "before" => before, "after" => after)
    end

    # Each is "table.column".
    def self.note_columns(columns)
      (columns - @told_columns).each { |column| note("columns", column) }
      @told_columns |= columns
    end

    # Watching must never break the program. If rows were missed, no writes are compared.
    def self.watching_rows
      yield
    rescue
      @blind = true
    end

    def self.watching
      yield
    rescue
      nil
    end

    # Whether the boot is over.
    def self.armed?
      defined?(@armed)
    end

    # All since it was last asked.
    def self.report
      @armed = true
      SOURCES.each(&:report)
      notes = LOCK.synchronize { @notes.dup.tap { @notes.clear } }
      notes.merge("blind" => defined?(@blind) ? true : false, "value" => Values.take)
    end

    def self.watch_libraries
      parts = %w[sqlite_rows postgres_rows mysql_rows statements jobs mails calls]
      parts.each { |part| require_relative "work/#{part}" }
      Guards.install_loaded
    end
  end
end

require_relative "work/content"
require_relative "work/values"
