# frozen_string_literal: true

module Railgauge
  # Stages a script of the repository "repo" at some revisions, within the test. A ref of nil is the working tree.
  module StagedRevisions
    def workload_in(folder = "repo", **fields)
      script = File.join(scratch, folder, "bench.rb")
      write("#{folder}/bench.rb", "run_benchmark {}") unless File.exist?(script)
      Workload.script("bench", script, root: File.dirname(script), bundled: false).with(**fields)
    end

    def variants_at(*refs) = refs.each_with_index.map { |ref, index| Variant.new(name: "v#{index}", ref:) }

    def notes = @notes ||= []

    # Gives the root of each variant's copy.
    def stage(*refs, workload: workload_in)
      experiment = Experiment.new(name: "revisions", workloads: [workload], variants: variants_at(*refs))
      folder = Dir.mktmpdir("stage", scratch)
      driver = Measuring::Script::Driver.new(workload, experiment, folder:, notify: ->(text) { notes << text })
      driver.prepare
      driver.slots.map(&:root)
    ensure
      driver&.close
    end

    def texts(roots, path)
      roots.map { |root| File.join(root, path) }.map { |file| File.read(file) if File.file?(file) }
    end

    def refusal(*refs, **options) = assert_raises(InputError) { stage(*refs, **options) }
  end
end
