# frozen_string_literal: true

# Stands in for the benchmark-ips gem. It lists a script's reports, or hands one of them to the controller.
module Benchmark
  module IPS
    # What `Benchmark.ips` gives back for reports that are measured elsewhere, so that the script can go on to the next.
    Entry = Struct.new(:label, :ips, :ips_sd, :iterations, :microseconds, :error_percentage)
    Report = Struct.new(:entries, :data)
    LABELS = Hash.new(0)

    def self.options
      @options ||= {}
    end

    # The settings of the gem's own timing, which have no effect here.
    module Settings
      [:config, :compare!, :hold!, :save!, :json!].each { |name| define_method(name) { |*| } }
      attr_accessor :time, :warmup, :iterations, :stats, :confidence, :quiet, :suite
    end

    class Job
      include Settings

      attr_reader :loops

      def initialize
        @loops = {}
      end

      # A block that takes an argument runs its own loop, whose cost cannot be told from that of its work.
      def report(label = "", code = nil, &block)
        raise ArgumentError, "a report needs a block or a string, not both" unless code.nil? ^ block.nil?

        count = LABELS[label.to_s] += 1
        iterations = RailgaugeProbe::Iterations
        @loops[(count == 1) ? label.to_s : "#{label} (#{count})"] =
          if code.is_a?(String) then [iterations.loop_of(code), iterations.loop_of("nil")]
          elsif code || block.arity <= 0 then [iterations.loop_of("block.call", code || block)]
          else [block, nil]
          end
        self
      end
      alias_method :item, :report
    end

    def ips(*)
      job = Job.new
      yield job
      RailgaugeProbe::Record.announce("reports", "labels" => job.loops.keys)
      wanted = job.loops[RailgaugeProbe.setting("report")]
      if wanted
        RailgaugeProbe::Iterations.serve(*wanted)
        exit
      end
      Report.new(job.loops.keys.map { |label| Entry.new(label, 1.0, 0.0, 1, 1.0, 0.0) }, [])
    end

    def ips_quick(*names)
      receiver = (names.last.is_a?(Hash) && names.pop[:on]) || Kernel
      ips { |job| names.each { |name| job.report(name) { receiver.__send__(name) } } }
    end
  end

  extend IPS
end
