# frozen_string_literal: true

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
    IGNORED_QUERIES = %w[CACHE SCHEMA TRANSACTION].freeze
    SQL_COMMENT = %r{/\*.*?\*/}m
    SQL_VALUE = /'(?:[^']|'')*'|\b0x\h+\b|\$?\b\d+(\.\d+)?\b/
    # Whether a backslash escapes a quote depends on the database, so where one might, no string's end is trusted.
    UNSURE_STRINGS = /'.*'/m
    # Sequel gives its queries no names.
    TRANSACTION = /\A(BEGIN|START TRANSACTION|SET TRANSACTION|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|Transaction\.)/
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
        watch_rails if defined?(ActiveSupport::Notifications)
        watch_sequel if defined?(::Sequel::Database)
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

      def watch_rails
        subscribe("sql.active_record") do |event, seconds|
          next if event[:cached] || IGNORED_QUERIES.include?(event[:name])
          next if defined?(::Sequel::Database) && Database::Libraries.republished?(event)

          note("repeated_query", shape_of(event[:sql]), seconds: seconds)
        end
        subscribe("render_partial.action_view") do |event, seconds|
          note("partial_in_loop", event[:identifier].to_s.sub(@root, ""), seconds: seconds)
        end
      end

      def watch_sequel
        Database::Libraries.on_sequel_query do |sql, seconds|
          shape = shape_of(sql)
          note("repeated_query", shape, seconds: seconds) unless shape =~ TRANSACTION
        end
      end

      def subscribe(name)
        ActiveSupport::Notifications.subscribe(name) do |_, started, finished, _, event|
          yield event, finished - started
        end
      end

      # Without its values, which differ from row to row and may be private.
      def shape_of(sql)
        statement = sql.to_s.scrub.gsub(SQL_COMMENT, "")
        statement = statement.sub(UNSURE_STRINGS, "?") if statement.include?("\\'")
        shape = statement.gsub(SQL_VALUE, "?").squeeze(" ").strip
        shape[0, LONGEST_QUERY]
      end
    end
  end
end
