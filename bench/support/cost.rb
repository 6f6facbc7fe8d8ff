# frozen_string_literal: true

require_relative "bench"
require "rbconfig"

# What a command costs, by GNU time.
module Bench
  RAILGAUGE = [RbConfig.ruby, File.join(ROOT, "bin/railgauge")].freeze

  # Seconds, MB and what it printed.
  def self.cost(folder, *command)
    timer = ["/usr/bin/time", "-o", "#{folder}/cost", "-f", "%e %M"]
    output = IO.popen([*timer, *command], chdir: folder, err: File::NULL, &:read)
    abort "#{command.last(3).join(" ")} failed" unless $?.success?
    seconds, kilobytes = File.read("#{folder}/cost").split.map(&:to_f)
    [seconds, kilobytes / 1024, output]
  end
end
