# frozen_string_literal: true

module Railgauge
  module System
    # Holds processes to one core. The cores of a virtual machine differ in speed from moment to moment, so variants
    # feel the same drift only on the same core.
    module Pinning
      #: () -> bool
      def self.available? = !cores.empty? && !Executable.find("taskset").nil?

      # The cores that Railgauge may use.
      #: () -> Array[Integer]
      def self.cores
        Procfs.read("self/status").to_s[/^Cpus_allowed_list:\s*(\S+)/, 1].to_s.split(",").flat_map do |span|
          first, last = span.split("-").map(&:to_i)
          (first.to_i..(last || first).to_i).to_a
        end
      end

      # Railgauge joins them for the length of the block: waking a process on another virtual core is slow and uneven.
      #: [T] (Array[Integer], Random) { () -> T } -> T
      def self.together(pids, random)
        return yield unless available?

        allowed = cores
        begin
          core = allowed.fetch(random.rand(allowed.size))
          [*pids, Process.pid].each { |pid| assign(pid, [core]) }
          yield
        ensure
          assign(Process.pid, allowed)
        end
      end

      #: (Integer, Array[Integer]) -> void
      def self.assign(pid, cores)
        system("taskset", "--all-tasks", "--cpu-list", "--pid", cores.join(","), pid.to_s, out: File::NULL, err: File::NULL)
      end
      private_class_method :assign
    end
  end
end
