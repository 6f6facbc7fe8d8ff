# frozen_string_literal: true

module RailgaugeProbe
  # Notes what stacks do not show, by the line of the program's own code that led to it: queries, partials, exceptions, and log text that is dropped.
  module Evidence
    Note = Struct.new(:count, :actions, :last_action, :seconds, :bytes)
    NOTES = Hash.new { |notes, key| notes[key] = Note.new(0, 0, nil, 0.0, 0) }
    MOST_NOTES = 10_000

    # A frozen string is a literal, which costs nothing to build.
    module Dropped
      %w[debug info warn].each do |level|
        define_method(level) do |*words, &block|
          text = words.first
          Evidence.note("dropped_log", level, 0.0, text.bytesize) if text.is_a?(String) && !text.frozen? && !block && !send("#{level}?")
          super(*words, &block)
        end
      end
    end

    class << self
      def start
        @root = "#{RailgaugeProbe.setting("root")}/"
        Logger.send(:prepend, Dropped) if defined?(Logger)
        TracePoint.new(:raise) { |point| note("exceptions", point.raised_exception.class.name) }.enable
        return unless defined?(ActiveSupport::Notifications)

        subscribe("sql.active_record") { |event, seconds| note("repeated_query", shape(event[:sql]), seconds) unless event[:cached] || %w[CACHE SCHEMA TRANSACTION].include?(event[:name]) }
        subscribe("render_partial.action_view") { |event, seconds| note("partial_in_loop", event[:identifier].to_s.sub(@root, ""), seconds) }
      end

      def stop
        {"notes" => NOTES.map { |key, note| [*key, note.count, note.actions, note.seconds, note.bytes] }}
      end

      def note(kind, what, seconds = 0.0, bytes = 0)
        place = Session.actions && NOTES.size < MOST_NOTES && caller_locations.find { |frame| (frame.absolute_path || frame.path).to_s.start_with?(@root) }
        return unless place

        note = NOTES[[kind, what, place.absolute_path || place.path, place.lineno]]
        note.count += 1
        note.actions += 1 unless note.last_action == Session.actions
        note.last_action = Session.actions
        note.seconds += seconds
        note.bytes += bytes
      end

      private

      def subscribe(name)
        ActiveSupport::Notifications.subscribe(name) { |_, from, to, _, event| yield event, to - from }
      end

      # Without its values, which differ from row to row and may be private.
      def shape(sql)
        sql.to_s.scrub.gsub(%r{/\*.*?\*/}m, "").gsub(/'(?:[^']|'')*'|\$?\b\d+(\.\d+)?\b/, "?").squeeze(" ").strip[0, 300]
      end
    end
  end
end
