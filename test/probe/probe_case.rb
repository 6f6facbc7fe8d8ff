# frozen_string_literal: true

require "rbconfig"
require "test_helper"

module Railgauge
  # Runs a program under the probe, and speaks the probe's protocol without the controller's help.
  module ProbeCase
    PROBE = File.join(ROOT, "probe")

    def probed_ruby = RbConfig.ruby

    # Gives what the program printed.
    def run_probed(program, entry: "railgauge_guest.rb", **settings)
      outcome = System::Child.capture(probed_command(program, entry:, **settings), timeout_seconds: 300)
      assert outcome.success, outcome.output
      outcome.output
    end

    def probed_command(program, entry:, **settings)
      write("probe/events", "")
      FileUtils.rm_rf("#{scratch}/probe/settings")
      FileUtils.mkdir_p(["#{scratch}/slot", "#{scratch}/outside"])
      settings.merge(slot: "#{scratch}/slot", outside: "#{scratch}/outside").each do |name, value|
        write("probe/settings/#{name}", Array(value).join("\0"))
      end

      argv = [probed_ruby, "-r", "#{PROBE}/probe.rb", "-r", "#{PROBE}/#{entry}", write("slot/program.rb", program)]
      System::Command.new(argv:, env: {"RAILGAUGE_PROBE" => "#{scratch}/probe"}, chdir: "#{scratch}/slot")
    end

    def events(name)
      lines = File.readlines("#{scratch}/probe/events", encoding: "UTF-8")
      records = lines.map { |line| JSON.parse(line) }
      records.select { |record| record["event"] == name }
    end
  end
end
