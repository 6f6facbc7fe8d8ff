# frozen_string_literal: true

# The parent of one program of the user's. It starts the program inside the kernel's fence, decides the system calls
# that the kernel passes on, caps its logs, and ends all that it has started when Railgauge's end of standard input
# closes. It runs in Railgauge's own Ruby, and Fence::Warden is the other end.
require_relative "../railgauge_probe/settings"
require_relative "../railgauge_probe/record"
%w[refusals write_rules address_rules proc_tables].each { |part| require_relative "../railgauge_probe/fence/#{part}" }
%w[syscalls landlock seccomp call writes connections reads referee].each { |part| require_relative part }
%w[descendants log_cap program].each { |part| require_relative part }

module RailgaugeProbe
  # The steps of the warden's life.
  module Warden
    def self.call
      # Signals for the whole process group are meant for the program.
      %w[HUP INT TERM QUIT USR1 USR2].each { |signal| trap(signal) {} }
      Descendants.adopt_orphans
      # The probe takes all that stems from this process for the program's own.
      File.write(File.join(FOLDER, "settings/warden_pid"), Process.pid.to_s)
      line = IO.new($stdin.fileno, "r+b")
      Program.new(**Marshal.load(line), reports: line).start
      log_cap = LogCap.new(RailgaugeProbe.list("capped_logs"))
      log_cap.check until IO.select([line], nil, nil, LogCap::INTERVAL_SECONDS)
    ensure
      finish
    end

    # Where orphans cannot be adopted, the process group is all there is to go by. The warden ends with it.
    def self.finish
      warn($!.full_message) if $!
      Descendants.kill_all
      Fence::WriteRules.release_unused
    ensure
      Process.kill(:KILL, 0)
    end
  end
end

RailgaugeProbe::Warden.call
