# frozen_string_literal: true

# What `run --on` starts on another host: ruby work.rb OUT HOST [TASK] < ORDER
# The host's Ruby may be of any age, so this file keeps to syntax that all can read.
too_old = (RUBY_VERSION.split(".").map(&:to_i) <=> [3, 1]) < 0
abort "Railgauge needs Ruby 3.1 or later, and `ruby` here is #{RUBY_VERSION}" if too_old

require_relative "../lib/railgauge"

Railgauge::System::Utf8.adopt
exit Railgauge::CLI::Work.new(*ARGV).call($stdin)
