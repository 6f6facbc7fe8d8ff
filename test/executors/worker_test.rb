# frozen_string_literal: true

require "test_helper"
require "minitest/mock"

module Railgauge
  class WorkerTest < Test
    def test_an_error_reaches_the_controller_with_its_variant_and_no_secret
      error = error_after(InputError.new("variant yjit refused hunter2hunter2", hint: "mend it", variant: "yjit"))
      assert_instance_of InputError, error
      assert_equal "on node-1: variant yjit refused [redacted]", error.message
      assert_equal ["mend it", "yjit"], [error.hint, error.variant]
    end

    def test_any_other_exception_is_a_failure_to_measure
      assert_equal "on node-1: No space left on device", error_after(Errno::ENOSPC.new).message
      bug = error_after(NotImplementedError.new("oops"))
      assert_equal [MeasureError, "on node-1: Railgauge has a bug"], [bug.class, bug.message]
      assert_includes bug.details, "oops"
    end

    def test_the_controller_has_every_gem_of_the_worker_s_gemfile
      assert_includes Executors::WorkerGems.names, "llhttp"
      Executors::WorkerGems.names.each do |name|
        assert_empty Gem.loaded_specs.fetch(name).full_require_paths - Executors::WorkerGems.load_paths, name
      end
    end

    private

    def error_after(exception)
      workload = Workload.command("job", ["true"], root: scratch, bundled: false)
      experiment = Runs.plan.experiment.with(workloads: [workload.with(env: {"API_TOKEN" => "hunter2hunter2"})])
      order = Order.new(experiment:, source: "job.yml", pilots: [], tasks: [["job", 0]])
      worker = Executors::Worker.new(order, out: scratch, host: "node-1", progress: nil)
      Running::Runner.stub(:new, ->(*, **) { raise exception }) { refute worker.call }
      Store::RecordFile.read(File.join(scratch, Executors::Worker::HALT), Halt).error
    end
  end
end
