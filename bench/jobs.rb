#!/usr/bin/env ruby
# frozen_string_literal: true

# Whether a job that is made 50% slower reads so, with the requests unchanged, and whether work that is moved into a job
# reads as a move. The app is Rails with Active Job on Sidekiq. Arguments go to `compare`, such as `--exactly 2`.
require_relative "support/command"

module Bench
  GEMS = <<~RUBY
    gem "activejob", "~> 7.2.2"
    gem "sidekiq", "~> 7.3"
    gem "connection_pool", "< 3"
  RUBY
  # The job does nothing but its work, of which the rest of its time is a few percent.
  APP = <<~RUBY
    require "bundler/setup"
    require "rails"
    %w[action_controller/railtie active_job/railtie sidekiq digest].each { |name| require name }

    class Shop < Rails::Application
      config.eager_load = false
      config.logger = Logger.new(nil)
      config.active_job.queue_adapter = :sidekiq
    end
    Rails.application.initialize!

    module Invoice
      PAGE = "x" * 20_000

      def self.render(pages) = pages.times { Digest::SHA512.digest(PAGE) }
    end

    class InvoiceJob < ActiveJob::Base
      def perform = Invoice.render(Integer(ENV.fetch("PAGES", 400)))
    end

    class OrdersController < ActionController::Base
      def create
        Invoice.render(100)
        ENV["IN_REQUEST"] ? Invoice.render(400) : InvoiceJob.perform_later
        head :ok
      end
    end

    Rails.application.routes.draw { get "/order", to: "orders#create" }
    run Rails.application
  RUBY

  def self.compare(root, *variants, &block)
    Command.run("compare", ".", *variants, "--path", "/order", *ARGV, chdir: root) do |command|
      puts command.sentences, "  in #{command.seconds.round} s"
      block.call(command, command.report.fetch("comparisons").to_h { |each| [each.fetch("metric"), each] })
    end
  end

  def self.percent(comparison) = 100 * (comparison.fetch("ratio") - 1)

  def self.change_in(comparison) = comparison.fetch("variant_value") - comparison.fetch("baseline_value")

  Dir.mktmpdir do |root|
    forum = File.join(Railgauge::ROOT, "workloads/forum")
    File.write(File.join(root, "Gemfile"), File.read("#{forum}/Gemfile") + GEMS)
    File.write(File.join(root, "Gemfile.lock"), File.read("#{forum}/Gemfile.lock"))
    File.write(File.join(root, "config.ru"), APP)

    compare(root, "default", "name=slower,env.PAGES=600") do |command, by_metric|
      jobs, requests = by_metric.values_at("job_time", "time").map { |comparison| percent(comparison) }
      target(format("a slower job: job time %+.1f%%; target +45 to +55%%", jobs), jobs.between?(45, 55))
      target(format("a slower job: request time %+.1f%%; target within 3%%", requests), requests.abs <= 3)
      target("a slower job: #{command.overall_verdict}; target mixed", command.overall_verdict == "mixed")
    end

    compare(root, "name=request,env.IN_REQUEST=1", "default") do |command, by_metric|
      saved, added = -change_in(by_metric.fetch("time")), change_in(by_metric.fetch("job_time"))
      figures = format("requests -%.1f ms, jobs +%.1f ms", saved * 1000, added * 1000)
      target("a move: #{figures}; target within 20% of each other", (added / saved - 1).abs <= 0.2)
      kinds = command.report.fetch("differences").map { |difference| difference.fetch("kind") }.uniq
      target("a move: the work differs in #{kinds.join(", ")}; target jobs alone", kinds == ["jobs"])
      moves = command.report.dig("verdicts", 0, "moves").to_a
      target("a move: #{"not " if moves.empty?}read as one; target read as one", moves.any?)
    end
  end
end
