# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # How the fresh values have changed since an entry was made, and what brings its added rows into step with them.
    class Drift
      DAY = 86_400
      MOST_SECONDS = DAY
      # The same seeds take longer in one run than in another.
      SLACK_SECONDS = 600
      # To move every added row would take as long as to make it. A page that counts from the present shows the recent
      # ones, and to the others a day makes little difference.
      RECENT_SECONDS = 35 * DAY
      TIME = /\A(\d{4})-(\d\d)-(\d\d)[ T](\d\d):(\d\d):(\d\d(?:\.\d+)?)(?:Z|\+00(?::00)?)?\z/

      # Both are what FreshValues has read.
      def initialize(earlier, present)
        @age = present.first - earlier.first
        @recent = Time.at(present.first - RECENT_SECONDS).utc.strftime("%Y-%m-%d")
        pairs = present.last.map { |subject, values| [subject, earlier.last.fetch(subject).zip(values).uniq] }
        changed = pairs.reject { |_subject, some| some.all? { |old, new| old == new } }
        @times, @texts = changed.partition { |subject, _some| subject.last == :time }.map(&:to_h)
      end

      # Whether the entry can stand in for a new growth.
      def bearable?
        @texts.each_value.all? { |pairs| renamed?(pairs) } && @times.each_value.all? { |pairs| clockwise?(pairs) }
      end

      # By column, SQL for the value that it should have now. `row` is SQL for a row of the entry.
      def values(database, table, row)
        table.columns.each_with_object({}) do |column, values|
          subject = [table.name, column.name, column.kind]
          old = "#{row}.#{database.quote(column.name)}"
          values[column] = moved(database, column, old) if @times.key?(subject) && seconds > 0
          next if !@texts.key?(subject) || table.unique?([column.name])

          values[column] = replaced(database, column, old, @texts[subject])
        end
      end

      private

      # Each is as long as it was, and the same rows share it.
      def renamed?(pairs)
        pairs.all? { |old, new| (old && old.size) == (new && new.size) } &&
          pairs.transpose.all? { |values| values.uniq.size == pairs.size }
      end

      # They have all moved with the clock, and kept their order. Any other change is one of the seeds.
      def clockwise?(pairs)
        times = moving(pairs)
        return false if @age > MOST_SECONDS || !times.flatten.all?

        times.all? { |old, new| new >= old && (new - old - @age).abs <= SLACK_SECONDS } &&
          times.sort.each_cons(2).all? { |first, second| first.last <= second.last }
      end

      # A time long past may stay as it is, since no row that repeats it is recent.
      def moving(pairs)
        pairs.reject { |old, new| old == new && old.to_s < @recent }.map { |texts| texts.map { |text| time_of(text) } }
      end

      def time_of(text)
        *fields, second = TIME.match(text.to_s.scrub).to_a.drop(1)
        Time.utc(*fields.map(&:to_i)).to_r + second.to_r if second
      rescue ArgumentError
        nil
      end

      # The same for all columns, so that the times keep their order, and none passes its original's.
      def seconds
        @seconds ||= @times.values.flat_map { |pairs| moving(pairs) }.map { |old, new| (new - old).floor }.min
      end

      def moved(database, column, old)
        "CASE WHEN #{old} >= '#{@recent}' THEN #{database.earlier(old, column, "(-#{seconds})")} ELSE #{old} END"
      end

      # A repeat of a user has the password that the user has now.
      def replaced(database, column, old, pairs)
        list = pairs.select(&:first).map { |texts| "(#{texts.map { |text| database.literal(text) }.join(", ")})" }
        changes = database.scratch("SELECT column1 AS stale, column2 AS fresh FROM (VALUES #{list.join(", ")}) v")
        database.run("CREATE INDEX #{changes}_stale ON #{changes} (stale)")
        fresh = "(SELECT fresh FROM #{changes} WHERE stale = #{database.as_text(old)})"
        "COALESCE(#{database.as_column(fresh, column)}, #{old})"
      end
    end
  end
end
