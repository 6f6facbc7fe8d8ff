# frozen_string_literal: true

# Stands in for the benchmark-ips gem. It lists a script's reports, or hands one of them to the controller.
module Benchmark
  module IPS
    # What `Benchmark.ips` gives back for reports that are measured elsewhere, so that the script can go on to the
    # next.
    Entry = Struct.new(:label, :ips, :ips_sd, :iterations, :microseconds, :error_percentage)
    Report = Struct.new(:entries, :data)
    # How often each label has been used.
    LABELS = Hash.new(0)

    def self.options
      @options ||= {}
    end

    # The settings of the gem's own timing, which have no effect here.
    module Settings
      [:config, :compare!, :hold!, :save!, :json!].each { |name| define_method(name) { |*| } }
      attr_accessor :time, :warmup, :iterations, :stats, :confidence, :quiet, :suite
    end

    # Collects the reports of one `Benchmark.ips` block.
    class Job
      include Settings

      # By label: the report's loop, and the same loop with nothing to do.
      attr_reader :loops

      def initialize
        @loops = {}
        @titles = []
      end

      def describe
        {"labels" => loops.keys, "titles" => @titles, "own_loop" => loops.values.any? { |_body, empty| empty.nil? }}
      end

      # The report of that label or, for a variant that is one of the reports, the one in its place beside it.
      def wanted_loops
        named = loops[RailgaugeProbe.setting("report")]
        index = RailgaugeProbe.setting("report_index")
        (named && index) ? loops.values.fetch(index.to_i) : named
      end

      def report(label = "", code = nil, &block)
        raise ArgumentError, "a report needs a block or a string, not both" unless code.nil? ^ block.nil?

        @titles << label.to_s
        @loops[unique_label(label.to_s)] = loops_for(code, block)
        self
      end
      alias_method :item, :report

      private

      def unique_label(label)
        LABELS[label] += 1
        (LABELS[label] == 1) ? label : "#{label} (#{LABELS[label]})"
      end

      def loops_for(code, block)
        iterations = RailgaugeProbe::Iterations
        return [iterations.loop_of(code), iterations.loop_of("nil")] if code.is_a?(String)
        # A block that takes an argument runs its own loop, whose cost cannot be told from that of its work.
        return [block, nil] if block && block.arity > 0

        [iterations.loop_of("block.call", code || block), iterations.empty_loop]
      end
    end

    def ips(*)
      job = Job.new
      yield job
      RailgaugeProbe::Record.announce("reports", job.describe)
      wanted = job.wanted_loops
      if wanted
        RailgaugeProbe::Iterations.serve(*wanted)
        exit
      end
      entries = job.loops.keys.map { |label| Entry.new(label, 1.0, 0.0, 1, 1.0, 0.0) }
      Report.new(entries, [])
    end

    def ips_quick(*names)
      options = names.last.is_a?(Hash) ? names.pop : {}
      receiver = options[:on] || Kernel
      ips { |job| names.each { |name| job.report(name) { receiver.__send__(name) } } }
    end
  end

  extend IPS
end
