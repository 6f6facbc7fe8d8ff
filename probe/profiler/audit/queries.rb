# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # Adds up Active Record's queries by action, shape and line. One of each shape is kept with its values, which
    # never leave this process.
    module Queries
      Sample = Struct.new(:sql, :binds, :pool, :seconds)
      SENT = Tally.new
      SAMPLES = {}
      MOST_PLANNED = 200
      LONGEST_SHAPE = 4000
      # EXPLAIN would run whatever follows a semicolon.
      PLANNABLE = /\A(?:SELECT|UPDATE|DELETE)\b[^;]*\z/in

      class << self
        def watch
          ::ActiveSupport::Notifications.subscribe("sql.active_record") do |_, started, finished, _, event|
            unsent = event[:cached] || Database::SentQueries::UNSENT.include?(event[:name])
            note(event, finished - started) if Session.actions && !unsent
          end
        end

        def report
          costliest = SAMPLES.max_by(MOST_PLANNED) { |_shape, sample| sample.seconds }
          scans = costliest.flat_map { |shape, sample| Plans.scans_in(sample).map { |scan| scan.merge(sql: shape) } }
          {"queries" => SENT.to_a, "scans" => scans, "rails" => ::ActiveRecord::VERSION::STRING[/\A\d+\.\d+/]}
        end

        private

        def note(event, seconds)
          shape = Database::SqlShape.of(event[:sql])[0, LONGEST_SHAPE]
          file, line = Sites.nearest
          SENT.add({sql: shape, file: file, line: line, label: Requests.label}, seconds: seconds)
          return unless PLANNABLE =~ shape && !event[:sql].b.include?(";")

          pool = event[:connection] ? event[:connection].pool : ::ActiveRecord::Base.connection_pool
          (SAMPLES[shape] ||= Sample.new(event[:sql].dup, event[:binds].to_a.dup, pool, 0.0)).seconds += seconds
        end
      end
    end
  end
end
