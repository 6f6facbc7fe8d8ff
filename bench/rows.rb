#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/rows.rb [ROWS] [sqlite|postgresql|mariadb|mysql|index ...]
# Grows the 20,000 reviews of the manual's shop to a million, with their products and users. For each database it times
# the growth, a trial's reset and the check of the work. The servers are throwaway ones with their default settings.
# `index` compares a commit that drops an index.
require_relative "support/command"
%w[daemons mysql_server postgres_server manual/sample_app manual/sample_log].each do |name|
  require_relative "../test/support/#{name}"
end

module Bench
  ROWS = Integer(ARGV.fetch(0, 1_000_000))
  PARTS = (ARGV.size > 1) ? ARGV.drop(1) : %w[sqlite postgresql mariadb index]
  CACHED_SECONDS = {"sqlite" => 10, "postgresql" => 20}.freeze
  # So that the check of the work and each reset have writes to the large table to deal with.
  REVIEWING = "Order.after_create { Review.create!(product_id:, user_id:, stars: 5, body: 'Came at once.') }\n"

  # Notes how long the latest check of the work took.
  module TimedCheck
    singleton_class.attr_accessor :seconds

    def after_pilot(pilot) = super.tap { |checked| TimedCheck.seconds = checked.seconds - pilot.seconds }

    Railgauge::Measuring::SameWork::Check.prepend(self)
  end

  def self.with_shop
    Dir.mktmpdir do |folder|
      Manual::SampleApp.build("#{folder}/shop", with_experiment: true)
      yield "#{folder}/shop"
    end
  end

  # Yields the variables that lead to it.
  def self.with_database(product)
    case product
    when "sqlite" then yield({})
    when "postgresql" then PostgresServer.open(options: "") { |server| yield({"DATABASE_URL" => server.url("shop")}) }
    else MysqlServer.open(product.to_sym, options: []) { |server| yield({"DATABASE_URL" => server.url("shop")}) }
    end
  end

  def self.workload(shop, env)
    gemfile = File.read("#{shop}/Gemfile").sub(", optional: true", "")
    File.write("#{shop}/Gemfile", env["DATABASE_URL"]&.start_with?("mysql") ? "#{gemfile}gem 'mysql2'\n" : gemfile)
    File.write("#{shop}/db/schema.rb", File.read("#{shop}/db/schema.rb").gsub(/integer (?="\w+_id")/, "bigint "))
    File.write("#{shop}/app/models/order.rb", REVIEWING, mode: "a")
    # No earlier run of this benchmark has had these rows, so none has cached them.
    File.write("#{shop}/railgauge/seeds.rb", "Category.first.update!(name: 'Run #{Time.now.to_f}')\n", mode: "a")
    declared = Config::ExperimentFile.load("#{shop}/railgauge.yml").workloads.fetch(0)
    declared.with(env:, rows: {"reviews" => ROWS}, actions: 20, warmup: 10)
  end

  # Yields the prepared driver, the seconds from the start of the growth until trials can start from its result, and
  # whether that came from the cache.
  def self.grow(workload)
    notes = {}
    notify = ->(note, **) { notes[note[/\w+/]] = System::Clock.now }
    Measuring::App::Driver.open(workload, experiment([PLAIN, SAME], workloads: [workload]), notify:) do |driver|
      driver.prepare
      seconds = System::Clock.now - notes.fetch("Growing")
      abort "the reviews have not grown" unless driver.slots.all? { |slot| slot.grown_rows["reviews"] == ROWS }
      yield driver, seconds, notes.key?("Took")
    end
  end

  def self.measure(product, workload)
    grow(workload) do |driver, seconds, cached|
      counts = driver.slots.first.grown_rows.map { |table, count| Reports::Numbers.grouped(count) + " #{table}" }
      target(format("%s: %s take %.1f s; target 60 s", product, counts.join(", "), seconds), seconds < 60 && !cached)
      measure_trials(product, driver)
    end
    return unless CACHED_SECONDS.key?(product)

    most = CACHED_SECONDS.fetch(product)
    grow(workload) do |_driver, seconds, cached|
      sentence = format("%s: from the cache they take %.1f s; target %d s", product, seconds, most)
      target(sentence, seconds < most && cached)
    end
  end

  def self.measure_trials(product, driver)
    first = System::Clock.seconds_of { driver.slots.each(&:reset) }
    puts format("%s: the two variants' first copies take %.1f s", product, first)
    abort "the work was not checked" unless driver.pilot(attempt: 0).work_checked
    checking = TimedCheck.seconds
    target(format("%s: the check of the work takes %.1f s; target 30 s", product, checking), checking < 30)
    reset = driver.slots.map { |slot| System::Clock.seconds_of { slot.reset } }.max
    target(format("%s: a reset after writes to the reviews takes %.2f s; target 3 s", product, reset), reset < 3)
  end

  def self.drop_index(shop)
    arguments = %W[compare . ref=main ref=drop-index --rows reviews=#{ROWS} --mode latency --actions 20 --warmup 5]
    Command.run(*arguments, chdir: shop) do |command|
      verdict = command.overall_verdict
      puts command.sentences.first
      target("a dropped index is #{verdict}, after #{command.seconds.round} s; target worse", verdict == "worse")
    end
  end

  PARTS.each do |part|
    with_shop do |shop|
      next drop_index(shop) if part == "index"

      System::MachineLock.hold(waiting: method(:warn)) do
        with_database(part) { |env| measure(part, workload(shop, env)) }
      end
    end
  end
end
