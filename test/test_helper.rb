# frozen_string_literal: true

require "minitest/autorun"
require "fileutils"
require "json"
require "tmpdir"
require "railgauge"

Dir.glob("support/*.rb", base: __dir__).sort.each { |file| require_relative file }

# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
trap("INT", "DEFAULT")

# No test may depend on how many cores happen to be idle.
ENV["RAILGAUGE_ROUNDS_AT_ONCE"] = "1"

module Railgauge
  # The base of every test: a scratch folder, and skips that fail in CI.
  class Test < Minitest::Test
    FIXTURES = File.join(__dir__, "fixtures")

    def after_teardown
      FileUtils.rm_rf(@scratch) if @scratch
      System::Masking::Known.forget
      super
    end

    def scratch = @scratch ||= File.realpath(Dir.mktmpdir("railgauge-test-"))

    def write(path, content)
      File.join(scratch, path).tap do |file|
        FileUtils.mkdir_p(File.dirname(file))
        File.binwrite(file, content)
      end
    end

    def skip(message = nil, *)
      ENV["CI"] ? flunk("CI runs every test, but: #{message}") : super
    end
  end
end
