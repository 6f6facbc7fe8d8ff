# frozen_string_literal: true

module Railgauge
  # What one fresh process tree gave: the statistical unit.
  class Trial < Value
    # The diagnostic with the RSS of all processes but the largest.
    RSS_BESIDE_LARGEST = "rss_beside_largest" #: String
    # The diagnostic with the share of the timed span in which the container's CPU quota had the program stopped.
    THROTTLED_SHARE = "throttled_share" #: String
    # The same for the turns of its job worker.
    JOB_THROTTLED_SHARE = "job_throttled_share" #: String
    # A shell that only waits for the program holds less.
    SMALL_PROCESS_BYTES = 5 * 1024 * 1024 #: Integer

    defaults(
      durations: [], diagnostics: {}, proofs: [], actions: {}, request_durations: [], user_seconds: [], counters: {},
      quantiles: [], memory: [], collected: [], steps: [], holders: []
    )

    attr_reader :variant #: String
    # By metric name. A reading that could not be had is absent, never zero.
    attr_reader :readings #: Hash[String, Float]
    # Seconds of each timed action, in the order of the round's `action_names`.
    attr_reader :durations #: Array[Float]
    # Seconds of each request, in the order that their actions ended. Empty if every action was one request.
    attr_reader :request_durations #: Array[Float]
    # Under concurrent load, how long each user took over its share.
    attr_reader :user_seconds #: Array[Float]
    # The readings of each kind of action by itself.
    attr_reader :actions #: Hash[String, Hash[String, Float]]
    # Readings that judge the measurement and not the program.
    attr_reader :diagnostics #: Hash[String, Float]
    # At its end and over its processes: `GC.stat` as "gc.KEY", and the JIT's own counters as "jit.KEY".
    attr_reader :counters #: Hash[String, Float]
    # What each serving process said of its settings at the end. Read them with `proven_setups`.
    attr_reader :proofs #: Array[json_object]
    # Of an imported trial, in place of the durations.
    attr_reader :quantiles #: Array[Float]
    # In memory mode, the samples in time order. Read them with `memory_samples`.
    attr_reader :memory #: Array[json_object]
    # Samples that each follow a full collection: before those above, after them, and after some more actions.
    # Read them with `collected_samples`.
    attr_reader :collected #: Array[json_object]
    # In capacity mode, the rates that were tried, the slowest first.
    attr_reader :steps #: Array[RateStep]
    # In memory mode, what keeps the memory that it gains, the largest first. Only a first round looks for them.
    attr_reader :holders #: Array[Holder]

    # The name of the diagnostic that `resolution_of` reads.
    #: (String) -> String
    def self.resolution_key(metric) = "#{metric}_resolution"

    #: () -> Array[Setup]
    def proven_setups = proofs.map { |proof| Setup.from_stored(proof) }

    #: () -> Array[MemorySample]
    def memory_samples = memory.map { |sample| MemorySample.from_stored(sample) }

    # The same with only what a curve needs, which is far quicker to read.
    #: () -> Array[MemorySample]
    def memory_outline
      memory.map do |sample|
        sizes = {rss: sample["rss"], anonymous: sample["anonymous"], heap: sample["heap"], jit: sample["jit"]}
        MemorySample.new(at: sample.fetch("at"), pss: sample.fetch("pss"), **sizes)
      end
    end

    #: () -> Array[MemorySample]
    def collected_samples = collected.map { |sample| MemorySample.from_stored(sample) }

    # The least change in a metric that this trial could tell from chance.
    #: (String) -> Float
    def resolution_of(metric) = diagnostics.fetch(Trial.resolution_key(metric), 0.0)

    # Whether its RSS is a sum over processes, which counts the pages that they share many times.
    #: () -> bool
    def several_processes?
      beside_largest = diagnostics[RSS_BESIDE_LARGEST]
      return beside_largest > SMALL_PROCESS_BYTES if beside_largest

      forks = proven_setups.any? { |setup| setup.server&.workers.to_i.positive? }
      forks || memory_samples.any? { |sample| sample.rss_beside_largest > SMALL_PROCESS_BYTES }
    end

    # With its own among more readings, which are given by variant.
    #: (Hash[String, Hash[String, Float]]) -> Trial
    def with_own(by_variant) = with(readings: readings.merge(by_variant[variant].to_h))

    # Of one kind of action, or of all.
    #: (String?) -> Hash[String, Float]
    def readings_of(action)
      return readings unless action

      actions[action] || {}
    end
  end
end
