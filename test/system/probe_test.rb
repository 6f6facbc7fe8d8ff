# frozen_string_literal: true

require "probe/file_fence_test"
require "probe/guards_test"
require "probe/outside_test"
require "probe/protocol_test"
require "probe/socket_fence_test"
require "probe/sqlite_test"
require "probe/wait_test"

module Railgauge
  # The probe's own tests again, with the probe inside the oldest and the newest Rubies.
  module ProbeOnOtherRubies
    TESTS = [
      ProbeGuardsTest, ProbeProtocolTest, ProbeFileFenceTest, ProbeSocketFenceTest, ProbeSqliteTest, ProbeWaitTest,
      ProbeOutsideTest
    ].freeze

    %w[2.3 2.6 4.0].product(TESTS) do |version, tests|
      on_that_ruby = Class.new(tests) do
        include CommandCase
        include OtherRubies

        define_method(:probed_ruby) { ruby(version) }
      end
      const_set("#{tests.name.split("::").last}On#{version.tr(".", "_")}", on_that_ruby)
    end

    # JRuby is slow to start, so it gets only the tests that try every way.
    {ProbeFileFenceTest => /no_way|harmless/, ProbeSocketFenceTest => /either_guard/}.each do |tests, chosen|
      on_jruby = Class.new(tests) do
        include CommandCase

        define_singleton_method(:runnable_methods) { super().grep(chosen) }

        def probed_ruby = need("JRuby", System::Executable.find("jruby"))
      end
      const_set("#{tests.name.split("::").last}OnJruby", on_jruby)
    end
  end
end
