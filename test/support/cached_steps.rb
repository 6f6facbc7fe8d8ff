# frozen_string_literal: true

module Railgauge
  # For tests of the cache of set-up. Each has a cache of its own, but for the installed gems.
  module CachedSteps
    def before_setup
      super
      @env = ENV.to_h
      FileUtils.mkdir_p("#{scratch}/cache/railgauge")
      %w[gems bundles].each do |part|
        File.symlink(FileUtils.mkdir_p(System::Cache.path(part)).first, "#{scratch}/cache/railgauge/#{part}")
      end
      ENV.update("XDG_CACHE_HOME" => "#{scratch}/cache", "RAILGAUGE_NO_CACHE" => nil, "RAILGAUGE_CACHE_LIMIT" => nil)
      skip(Fence::Guard.kernel_problem) if Fence::Guard.kernel_problem
    end

    def after_teardown
      ENV.replace(@env)
      super
    end

    # Yields the driver of one run, before any step, and the notes that it has given.
    def staged(workload, variants = [Variant.new(name: "a")])
      notes = []
      experiment = Experiment.new(name: "test", workloads: [workload], variants:)
      Measuring::Kinds::TABLE.fetch(workload.kind).open(workload, experiment, notify: ->(note, **) { notes << note }) do |driver|
        yield driver, notes
      end
    end

    # Gives what the block does with the slots of a whole preparation, and the notes on what came from the cache.
    def prepared(workload, variants = [Variant.new(name: "a")])
      staged(workload, variants) do |driver, notes|
        driver.prepare
        driver.slots.each(&:reset)
        [yield(driver.slots), notes.grep(/from the cache/)]
      end
    end

    def cache_bytes = Dir.glob("#{scratch}/cache/railgauge/setup/*/*").map { |file| File.binread(file) }.join
  end
end
