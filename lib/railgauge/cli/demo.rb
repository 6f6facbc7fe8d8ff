# frozen_string_literal: true

module Railgauge
  module CLI
    # The experiment of `railgauge demo`, made of what this machine has.
    module Demo
      # Few rounds and fixed sizes, so that even a variant that stays inconclusive is done within five minutes.
      MOST_ROUNDS = 10 #: Integer
      FORUM = Workload.builtin("forum").with(actions: 200, warmup: 80) #: Workload
      PLAIN = Variant.new(name: "plain", jit: "off") #: Variant
      ROOMY_HEAP = {"heap_free_slots" => 500_000, "malloc_limit" => 64 * 1024 * 1024}.freeze #: Hash[String, Integer]

      #: (?exactly: String?, ?yjit: bool, ?jemalloc: bool) -> Experiment
      def self.experiment(exactly: nil, yjit: yjit?, jemalloc: jemalloc?)
        variants = [PLAIN, *candidates(yjit:, jemalloc:)]
        experiment = Experiment.new(name: "demo", max_rounds: MOST_ROUNDS, workloads: [FORUM], variants:)
        return experiment unless exactly

        field = Config::Field.of(exactly, "--exactly", label: "the number of rounds")
        experiment.with(max_rounds: Config::ExperimentReader.round_count(field), exact_rounds: true)
      end

      #: (yjit: bool, jemalloc: bool) -> Array[Variant]
      def self.candidates(yjit:, jemalloc:)
        variants = [] #: Array[Variant]
        variants << PLAIN.with(name: "yjit", jit: "yjit") if yjit
        variants << PLAIN.with(name: "jemalloc", malloc: "jemalloc") if jemalloc
        variants << PLAIN.with(name: "roomy-heap", gc: ROOMY_HEAP) if variants.empty?
        variants
      end

      #: () -> bool
      def self.yjit? = Rubies::Interpreter.for(Variant.new(name: "own")).yjit?

      #: () -> bool
      def self.jemalloc? = !Rubies::Malloc.find("jemalloc").nil?

      private_class_method :candidates, :yjit?, :jemalloc?
    end
  end
end
