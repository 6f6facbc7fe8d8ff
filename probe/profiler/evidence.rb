# frozen_string_literal: true

require_relative "../railgauge_probe/database/sent_queries"

module RailgaugeProbe
  # Notes what stacks do not show, by the line of the program's own code that led to it:
  # queries, partials, exceptions, and log text that is dropped.
  module Evidence
    # The totals of one thing at one line. `actions` counts those in which it happened.
    Note = Struct.new(:times, :actions, :last_action, :seconds, :bytes) do
      def add(action, more_seconds, more_bytes)
        self.times += 1
        self.actions += 1 unless last_action == action
        self.last_action = action
        self.seconds += more_seconds
        self.bytes += more_bytes
      end
    end

    # By code, subject, file and line.
    NOTES = Hash.new { |notes, key| notes[key] = Note.new(0, 0, nil, 0.0, 0) }
    MOST_NOTES = 10_000
    TRANSACTION = /\A(BEGIN|START TRANSACTION|SET TRANSACTION|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|Transaction\.)/i
    LONGEST_QUERY = 300

    # Is put in front of Logger, to see the text that a level which is off drops.
    module DroppedLogs
      %w[debug info warn].each do |level|
        define_method(level) do |*arguments, &block|
          text = arguments.first
          # A frozen string is a literal, which costs nothing to build.
          built = text.is_a?(String) && !text.frozen? && !block
          Evidence.note("dropped_log", level, bytes: text.bytesize) if built && !send("#{level}?")
          super(*arguments, &block)
        end
      end
    end

    class << self
      def start
        @root = "#{RailgaugeProbe.setting("root")}/"
        Logger.send(:prepend, DroppedLogs) if defined?(Logger)
        TracePoint.new(:raise) { |point| note("exceptions", point.raised_exception.class.name) }.enable
        watch_partials if defined?(ActiveSupport::Notifications)
        Database::SentQueries.new { |shape, seconds| note_query(shape, seconds) }.watch
      end

      def stop
        {"notes" => NOTES.map { |key, note| [*key, note.times, note.actions, note.seconds, note.bytes] }}
      end

      def note(code, subject, seconds: 0.0, bytes: 0)
        action = Session.actions
        return unless action && NOTES.size < MOST_NOTES

        place = caller_locations.find { |location| path_of(location).start_with?(@root) }
        NOTES[[code, subject, path_of(place), place.lineno]].add(action, seconds, bytes) if place
      end

      private

      def path_of(location)
        (location.absolute_path || location.path).to_s
      end

      def watch_partials
        ActiveSupport::Notifications.subscribe("render_partial.action_view") do |_, started, finished, _, event|
          note("partial_in_loop", event[:identifier].to_s.sub(@root, ""), seconds: finished - started)
        end
      end

      def note_query(shape, seconds)
        note("repeated_query", shape[0, LONGEST_QUERY], seconds: seconds) unless shape =~ TRANSACTION
      end
    end
  end
end
