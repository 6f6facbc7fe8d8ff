# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # What a profile is asked to cover.
    class Options < Value
      defaults exact: false, retained: false, calls: false, gc: true, boot: false, headroom_bytes: nil

      # Whether the stack of every allocation is taken.
      attr_reader :exact #: bool
      # Whether what survives a full GC is followed.
      attr_reader :retained #: bool
      # Whether calls are counted.
      attr_reader :calls #: bool
      # Whether the GC stays on.
      attr_reader :gc #: bool
      # Whether the boot is profiled, in place of actions.
      attr_reader :boot #: bool
      # The most that the experiment with the GC off may allocate. Nil leaves it out.
      attr_reader :headroom_bytes #: Integer?

      # Whether allocations are only sampled. To follow survivors, every one must be taken.
      #: () -> bool
      def sampled? = !exact && !retained

      # The probe's part, by name.
      #: () -> Hash[String, probe_setting]
      def settings
        {"exact" => exact, "retained" => retained, "profile_gc" => gc ? nil : "off", "profile_boot" => boot}
      end
    end
  end
end
