# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # What a profile is asked to cover.
    class Options < Value
      defaults exact: false, retained: false, calls: false, gc: true, boot: false, headroom_bytes: nil

      attr_reader :exact #: bool
      attr_reader :retained #: bool
      attr_reader :calls #: bool
      attr_reader :gc #: bool
      attr_reader :boot #: bool
      # The most that the experiment with the GC off may allocate. Nil leaves it out.
      attr_reader :headroom_bytes #: Integer?

      # The probe's part.
      #: () -> Hash[String, untyped]
      def settings = {"exact" => exact, "retained" => retained, "profile_gc" => ("off" unless gc), "profile_boot" => boot}
    end
  end
end
