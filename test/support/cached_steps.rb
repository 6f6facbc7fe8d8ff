# frozen_string_literal: true

module Railgauge
  # For tests of the cache of set-up. No other test's entry can serve them, since their variables are their own.
  module CachedSteps
    def before_setup
      super
      @env = ENV.to_h
      ENV.update("TEST_FOLDER" => scratch, "RAILGAUGE_NO_CACHE" => nil, "RAILGAUGE_CACHE_LIMIT" => nil)
      skip(Fence::Guard.kernel_problem) if Fence::Guard.kernel_problem
    end

    def after_teardown
      ENV.replace(@env)
      super
    end

    # For a test that installs no gems.
    def use_own_cache = ENV.store("XDG_CACHE_HOME", "#{scratch}/cache")

    # Yields the driver of one run, before any step, and the notes that it has given.
    def staged(workload, variants = [Variant.new(name: "a")])
      notes = []
      experiment = Experiment.new(name: "test", workloads: [workload], variants:)
      kind = Measuring::Kinds::TABLE.fetch(workload.kind)
      kind.open(workload, experiment, notify: ->(note, **) { notes << note }) { |driver| yield driver, notes }
    end

    # Gives what the block does with the slots of a whole preparation, and the notes on what came from the cache.
    def prepared(workload, variants = [Variant.new(name: "a")])
      staged(workload, variants) do |driver, notes|
        driver.prepare
        driver.slots.each(&:reset)
        [yield(driver.slots), notes.grep(/from the cache/)]
      end
    end
  end
end
