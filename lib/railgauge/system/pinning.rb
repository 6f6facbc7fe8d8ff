# frozen_string_literal: true

module Railgauge
  module System
    # Holds processes to one core. The cores of a virtual machine differ in speed from moment to moment, so variants
    # feel the same drift only on the same core.
    module Pinning
      # Threads that compile or collect beside the program, on MJIT and the JVM. On its core they would starve, or stall it.
      BACKGROUND = /mjit|Compiler|JIT|\AGC |\AG1 |\AVM |Graal|Truffle/ #: Regexp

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
          [*pids, Process.pid].each { |pid| confine(pid, [core], allowed) }
          yield
        ensure
          assign(Process.pid, allowed, "--all-tasks")
        end
      end

      # Holds the processes to the same `count` cores for good, unless that would leave none for Railgauge.
      #: (Array[Integer], Integer, Random) -> void
      def self.hold(pids, count, random)
        allowed = cores
        chosen = allowed.sample(count, random:)
        pids.each { |pid| confine(pid, chosen, allowed) } if available? && count < allowed.size
      end

      # The CPU time of the threads that are never held.
      #: (Integer) -> Float
      def self.background_seconds(pid) = background(pid).sum { |thread| Procfs.read("#{pid}/task/#{thread}/schedstat").to_i } / 1e9

      #: (Integer) -> Array[Integer]
      def self.background(pid) = (Procfs.children("#{pid}/task").map(&:to_i) - [pid]).select { |thread| Procfs.read("#{pid}/task/#{thread}/comm")&.match?(BACKGROUND) }

      #: (Integer, Array[Integer], Array[Integer]) -> void
      def self.confine(pid, chosen, allowed)
        assign(pid, chosen, "--all-tasks")
        background(pid).each { |thread| assign(thread, allowed) }
      end

      #: (Integer, Array[Integer], *String) -> void
      def self.assign(id, cores, *options)
        system("taskset", *options, "--cpu-list", "--pid", cores.join(","), id.to_s, out: File::NULL, err: File::NULL)
      end
      private_class_method :background, :confine, :assign
    end
  end
end
