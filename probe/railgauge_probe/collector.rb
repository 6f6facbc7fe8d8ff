# frozen_string_literal: true

module RailgaugeProbe
  # Applies the GC settings that have no environment variable, and reads the GC's state.
  module Collector
    # Ruby reads these once, at start; what an app puts in ENV later (from a .env file, say) has no effect.
    VARIABLES = ENV.to_hash.select { |name, _| name.start_with?("RUBY_GC_") }.freeze

    def self.before_boot
      wanted = RailgaugeProbe.setting("auto_compact")
      GC.auto_compact = (wanted == "true") if wanted && GC.respond_to?(:auto_compact=)
    rescue ScriptError
      # The proof then lacks the setting, and the controller refuses it by name.
      nil
    end

    # Booting without a GC would only add the boot's garbage to the reading.
    def self.after_boot
      GC.disable if RailgaugeProbe.on?("disabled")
    end

    def self.settings
      state = {}
      VARIABLES.each { |name, value| state[name.sub("RUBY_GC_", "").downcase] = value }
      state["auto_compact"] = GC.auto_compact if GC.respond_to?(:auto_compact)
      state["disabled"] = disabled? if RailgaugeProbe.setting("disabled")
      state
    end

    # The only way to ask also finishes a collection under way, so a trial asks only where it was set.
    def self.disabled?
      was_disabled = GC.disable
      GC.enable unless was_disabled
      was_disabled
    end

    # What the program's own code may have done to keep the GC from running.
    def self.restraints
      return {} unless RUBY_ENGINE == "ruby"

      major_disabled = GC.respond_to?(:config) && GC.config[:rgengc_allow_full_mark] == false
      {"disabled" => disabled?, "major_disabled" => major_disabled}
    end

    def self.collect
      GC.start unless RailgaugeProbe.on?("disabled")
      {}
    end

    # A forked worker inherits its parent's counts.
    def self.count_from_here
      @inherited = totals
    end

    def self.counters
      return totals unless defined?(@inherited)

      totals.merge(@inherited) { |_, now, before| now && before && now - before }
    end

    # JRuby's keys are strings, and some of its values are tables.
    def self.stat
      numbers = {}
      GC.stat.each { |name, value| numbers[name.to_sym] = value if value.is_a?(Numeric) }
      numbers
    end

    def self.totals
      stat = self.stat
      {
        "allocations" => stat[:total_allocated_objects],
        "gc_count" => stat[:count],
        "major_gc_count" => stat[:major_gc_count],
        "gc_time" => gc_seconds
      }
    end

    # Ruby times its GC from 3.1 on, unless the app has switched that off.
    def self.gc_seconds
      GC.total_time / 1e9 if GC.respond_to?(:measure_total_time) && GC.measure_total_time
    end
  end
end
