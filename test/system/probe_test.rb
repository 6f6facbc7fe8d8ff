# frozen_string_literal: true

require "probe/guards_test"
require "probe/protocol_test"

module Railgauge
  # The probe's own tests again, with the probe inside the oldest and the newest Rubies.
  module ProbeOnOtherRubies
    %w[2.3 2.6 4.0].product([ProbeGuardsTest, ProbeProtocolTest]) do |version, tests|
      on_that_ruby = Class.new(tests) do
        include CommandCase
        include OtherRubies

        define_method(:probed_ruby) { ruby(version) }
      end
      const_set("#{tests.name.split("::").last}On#{version.tr(".", "_")}", on_that_ruby)
    end
  end
end
