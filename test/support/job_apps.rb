# frozen_string_literal: true

module Railgauge
  # For tests of jobs: a Rack app on Sidekiq, whose jobs and requests leave notes.
  module JobApps
    JOB_FIXTURES = File.join(ROOT, "test/fixtures/jobs")
    # Later versions of both need a later Ruby.
    SIDEKIQ = %(gem "sidekiq", "~> 7.3"\ngem "connection_pool", "< 3"\n)

    # Writes the app and its experiment. Each variant is a name with the faults that it has, if any.
    def sidekiq_experiment(variants, paths: %w[/mail], **settings)
      need("Redis", System::Executable.find("redis-server"))
      write("shop/Gemfile", %(source "https://rubygems.org"\ngem "puma"\n#{SIDEKIQ}))
      write("shop/config.ru", File.read("#{JOB_FIXTURES}/sidekiq.ru"))
      env = {NOTES: notes, CLOSED_PORT: System::Ports.free(1).first.to_s}
      workload = {app: "shop", paths:, actions: 10, warmup: 2, allow: notes, env:, **settings}
      plant(variants)
      variants = variants.transform_values { nil }
      write("railgauge.yml", JSON.generate({rounds: {exactly: 2}, workloads: {shop: workload}, variants:}))
    end

    # For the trials to come.
    def plant(faults_by_variant)
      faults_by_variant.each { |variant, faults| File.write("#{notes}/faults-of-#{variant}", Array(faults).join(" ")) }
    end

    # Yields the prepared driver of the experiment's workload.
    def with_driver
      experiment = Config::ExperimentFile.load(File.join(scratch, "railgauge.yml"))
      Measuring::App::Driver.open(experiment.workloads.first, experiment, notify: proc {}) do |driver|
        driver.prepare
        yield driver
      end
    end

    # The words of each line.
    def noted(name)
      file = File.join(notes, name)
      File.exist?(file) ? File.readlines(file).map(&:split) : []
    end
  end
end
