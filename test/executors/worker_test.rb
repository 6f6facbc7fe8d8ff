# frozen_string_literal: true

require "test_helper"
require "minitest/mock"
require "open3"

module Railgauge
  class WorkerTest < Test
    # What a worker may come to load. The rest of reports/, executors/ and cli/ may use the controller's gems.
    WORKER_FOLDERS = %w[
      System Stats Config Analysis Store Rubies Traffic ProbeClient Datastores Staging Checks Measuring Running
    ].freeze
    WORKER_CLASSES = %w[CLI::Work CLI::Console Executors::Worker Reports::Text Reports::Numbers].freeze
    LOAD_ALL = <<~'RUBY'
      def load_all(parent)
        return unless parent.is_a?(Module) && parent.name.start_with?("Railgauge::")

        parent.constants(false).each do |name|
          constant = parent.const_get(name)
          load_all(constant) if constant.is_a?(Module) && constant.name == "#{parent}::#{name}"
        end
      end

      require "railgauge"
      ARGV.each { |name| load_all(Railgauge.const_get(name)) }
    RUBY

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

    def test_the_worker_s_gemfile_asks_for_the_versions_of_the_gemspec
      gemspec = Gem.loaded_specs.fetch("railgauge")
      wanted = gemspec.runtime_dependencies.select { |gem| Executors::WorkerGems.names.include?(gem.name) }
      lines = wanted.map { |gem| "gem #{[gem.name, *gem.requirements_list].map(&:dump).join(", ")}" }
      assert_equal lines.sort, File.readlines(Executors::WorkerGems::GEMFILE, chomp: true).grep(/\Agem /).sort
    end

    def test_a_worker_needs_no_gem_but_those_of_its_gemfile
      load_paths = [File.join(ROOT, "lib"), *Executors::WorkerGems.load_paths]
      ruby = [RbConfig.ruby, "--disable-gems", *load_paths.map { |path| "-I#{path}" }]
      env = {"RUBYOPT" => nil, "RUBYLIB" => nil}
      output, status = Open3.capture2e(env, *ruby, "-e", LOAD_ALL, *WORKER_FOLDERS, *WORKER_CLASSES)
      assert_predicate status, :success?, "add the gem to worker/Gemfile, or load it later:\n#{output}"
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
