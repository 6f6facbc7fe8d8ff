# frozen_string_literal: true

module RailgaugeProbe
  # Splits the time that a request is in the app into parts that never overlap, and adds them up for each action.
  #
  # Its clock stands still for all time that a part has been given, and for the GC's. So a view gets only what its
  # queries have left, and a second that several threads spent waiting counts once.
  class Timeline
    Parts = Struct.new(:in_app, :in_gc, :in_database, :in_views, :in_outside)
    TOTALS = {}
    # Other engines collect beside the program.
    READS_GC = RUBY_ENGINE == "ruby" && GC.respond_to?(:total_time)

    # A controller calls this hook around all that it renders.
    module Rendering
      private

      def cleanup_view_runtime
        mark = Timeline.mark
        super
      ensure
        Timeline.book(:in_views, mark)
      end
    end

    def self.watch_views
      ActiveSupport.on_load(:action_controller) { prepend Rendering }
    end

    # For a request of the action with this label. Gives the timeline, which must be closed.
    def self.open(label)
      timeline = Spending::ONE_AT_A_TIME ? SHARED : of_this_fiber
      timeline.open(TOTALS[label] ||= Parts.new(0.0, 0.0, 0.0, 0.0, 0.0))
      timeline
    end

    def self.of_this_fiber
      timeline = (Thread.current[:railgauge_timeline] ||= new)
      crew = Thread.current.group
      crew.timeline = timeline if crew.is_a?(Spending::Crew)
      timeline
    end

    # That of the request which this fiber works for, if that is known.
    def self.current
      return SHARED if Spending::ONE_AT_A_TIME

      crew = Thread.current.group
      Thread.current[:railgauge_timeline] || (crew.timeline if crew.is_a?(Spending::Crew))
    end

    # Take one as a part starts, and `book` it as that ends.
    def self.mark
      timeline = current
      timeline.unbooked if timeline
    end

    # The part is a member of Parts.
    def self.book(part, mark)
      timeline = current
      timeline.book(part, mark) if timeline && mark
    end

    # For a part that has just ended, and whose start was not seen.
    def self.book_last(part, seconds)
      now = mark
      book(part, now - seconds) if now
    end

    # By label, then by part.
    def self.report
      times_gc = READS_GC && GC.measure_total_time
      by_label = {}
      # A request may add a label meanwhile.
      TOTALS.dup.each { |label, parts| by_label[label] = parts.to_h.select { |part, _| times_gc || part != :in_gc } }
      by_label
    end

    def initialize
      @parts = nil
      @booked = @opened_at = @gc_at_opening = @first_mark = 0.0
    end

    def open(parts)
      @opened_at = Clock.now
      @gc_at_opening = gc_seconds
      @first_mark = @opened_at - @gc_at_opening - @booked
      @parts = parts
    end

    # A GC stops every request that is under way, whichever set it off.
    def close
      parts = @parts
      return unless parts

      @parts = nil
      parts.in_gc += gc_seconds - @gc_at_opening
      parts.in_app += Clock.now - @opened_at
    end

    def unbooked
      Clock.now - gc_seconds - @booked
    end

    # What another thread does before or after the request is none of its time.
    def book(part, mark)
      parts = @parts
      seconds = unbooked - ((mark > @first_mark) ? mark : @first_mark)
      return unless parts && seconds > 0

      @booked += seconds
      parts[part] += seconds
    end

    private

    def gc_seconds
      READS_GC ? GC.total_time / 1e9 : 0.0
    end

    SHARED = new
  end
end
