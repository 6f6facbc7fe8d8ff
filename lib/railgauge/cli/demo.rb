# frozen_string_literal: true

module Railgauge
  module CLI
    # The experiment of `railgauge demo`, made of what this machine has.
    module Demo
      # Two looks and fixed sizes, so that even a variant that stays inconclusive is done within five minutes.
      MOST_ROUNDS = 10 #: Integer
      FORUM = Workload.builtin("forum").with(actions: 200, warmup: 80) #: Workload
      ROOMY_HEAP = {"heap_free_slots" => 500_000, "malloc_limit" => 64 * 1024 * 1024}.freeze #: Hash[String, Integer]

      #: (?exactly: String?, ?yjit: bool, ?jemalloc: bool) -> Experiment
      def self.experiment(exactly: nil, yjit: Rubies::Interpreter.for(Variant.new(name: "own")).yjit?, jemalloc: !Rubies::Malloc.find("jemalloc").nil?)
        plain = Variant.new(name: "plain", jit: "off")
        others = [(plain.with(name: "yjit", jit: "yjit") if yjit), (plain.with(name: "jemalloc", malloc: "jemalloc") if jemalloc)].compact
        others << plain.with(name: "roomy-heap", gc: ROOMY_HEAP) if others.empty?
        rounds = exactly && Config::ExperimentReader.round_count(Config::Field.of(exactly, "--exactly", label: "the number of rounds"))
        Experiment.new(name: "demo", max_rounds: rounds || MOST_ROUNDS, exact_rounds: !rounds.nil?, workloads: [FORUM], variants: [plain, *others])
      end
    end
  end
end
