# frozen_string_literal: true

require "digest/sha2"
require "rbconfig"

# The client's C extension.
module RailgaugeHttp
  # While it compiles, RubyGems keeps a Ruby file of its own here.
  SOURCES = Dir.glob("{*.c,*.h,extconf.rb,feature.rb}", base: __dir__).sort.map { |name| File.join(__dir__, name) }.freeze

  # What it is required by. The name holds its sources and its Ruby, so that no other build can be taken for it.
  FEATURE = begin
    inputs = RbConfig::CONFIG.values_at("arch", "ruby_version", "LIBRUBY") + SOURCES.map { |file| File.binread(file) }
    "railgauge_http_#{Digest::SHA256.hexdigest(inputs.join("\0"))[0, 16]}/railgauge_http".freeze
  end
end
