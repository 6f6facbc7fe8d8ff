# frozen_string_literal: true

# What `run --on` starts on another host: ruby work.rb OUT HOST [TASK] < ORDER
abort "Railgauge needs Ruby 3.1 or later, and `ruby` here is #{RUBY_VERSION}" if (RUBY_VERSION.split(".").map(&:to_i) <=> [3, 1]) < 0
require_relative "../lib/railgauge"

exit Railgauge::CLI::Work.new(*ARGV).call($stdin)
