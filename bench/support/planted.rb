# frozen_string_literal: true

require_relative "command"
require "yaml"

module Bench
  # Programs whose every iteration or request a variant makes longer, by a share of its own CPU time.
  module Planted
    SLOWER = <<~RUBY
      def slower(share)
        started = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        yield.tap do
          deadline = started + (Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - started) * (1 + share)
          nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
        end
      end
    RUBY
    SHARE = 'SHARE = Float(ENV.fetch("PLANTED"))'

    SCRIPT = <<~RUBY
      #{SLOWER}
      #{SHARE}
      run_benchmark { slower(SHARE) { Array.new(10_000) { |index| index.to_s }.sort } }
    RUBY
    # It makes few objects. Some of its processes are tens of percent slower than their twins, which tests an interval.
    SORT = <<~RUBY
      #{SLOWER}
      #{SHARE}
      NUMBERS = Array.new(20_000) { |index| index * 7919 % 10_007 }
      run_benchmark { slower(SHARE) { NUMBERS.sort.first(100) } }
    RUBY
    RACK = <<~RUBY
      require "erb"
      #{SLOWER}
      #{SHARE}
      def page = Array.new(4000) { |id| "<li>\#{ERB::Util.html_escape("Item <\#{id}>")}</li>" }.sort.first(50).join
      run ->(_env) { slower(SHARE) { [200, {"content-type" => "text/html"}, [page]] } }
    RUBY
    FORUM_BOOT = <<~RUBY
      #{SLOWER}
      #{SHARE}
      Rails.application.singleton_class.prepend(Module.new { def call(env) = slower(SHARE) { super(env) } })
    RUBY

    WORKLOADS = {
      "script" => {"script" => "bench.rb"},
      "sort" => {"script" => "sort.rb"},
      "rack" => {"app" => ".", "paths" => "/"},
      "forum" => {"builtin" => "forum"}
    }.freeze

    # Runs `railgauge run` in the folder, on `before` and `after` with these shares. Other keys go into the experiment.
    def self.run(root, name, before: 0.0, after: 0.05, sizes: {}, command: {}, **keys, &block)
      File.write("#{root}/bench.rb", SCRIPT)
      File.write("#{root}/sort.rb", SORT)
      File.write("#{root}/config.ru", RACK)
      variants = {before:, after:}.transform_values { |share| variant(name, share) }
      experiment = {workloads: {name => WORKLOADS.fetch(name).merge(sizes)}, variants:, **keys}
      File.write("#{root}/railgauge.yml", YAML.dump(JSON.parse(JSON.generate(experiment))))
      Command.run("run", "railgauge.yml", chdir: root, **command, &block)
    end

    def self.variant(name, share)
      settings = {"env" => {"PLANTED" => share.to_s}}
      (name == "forum") ? settings.merge("after_boot" => FORUM_BOOT) : settings
    end
  end
end
