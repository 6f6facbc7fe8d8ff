# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ReadingsTest < Test
    # No run among the fixtures is in memory mode. This has the fields of a sample after a full collection.
    SAMPLE = {
      "at" => 400, "pss" => 90_000_000, "rss" => 98_000_000, "private" => 85_000_000,
      "workers" => [{"pss" => 90_000_000, "rss" => 98_000_000, "private" => 85_000_000}],
      "heap" => 16_000_000, "slots" => 300_000, "live_slots" => 210_000, "marked_slots" => 209_000, "gc_count" => 41,
      "major_gc_count" => 7, "pools" => [[40, 200_000, 150_000], [80, 100_000, nil]], "live" => 11_200_000,
      "outside_heap" => 82_000_000
    }.freeze

    def test_stored_setups_come_back_as_they_were
      setups = stored("pilot.json").flat_map { |pilot| pilot.fetch("setups").values }
      assert_round_trips Setup, setups
    end

    def test_stored_proofs_come_back_as_they_were
      trials = stored("round-*.json").flat_map { |round| round.fetch("trials") }
      assert_round_trips Setup, trials.flat_map { |trial| trial.fetch("proofs") }
    end

    def test_stored_hosts_come_back_as_they_were
      hosts = stored("{plan,round-*}.json").filter_map { |record| record["host"] }
      assert_round_trips HostDescription, hosts
    end

    def test_a_memory_sample_comes_back_as_it_was
      assert_round_trips MemorySample, [SAMPLE]
    end

    def test_what_a_reading_holds_is_typed_too
      sample = MemorySample.from_stored(SAMPLE)
      assert_equal [98_000_000], sample.workers.map(&:rss)
      assert_equal HeapPool.new(slot_bytes: 80, slots: 100_000, live_slots: nil), sample.pools.last
      assert_equal 3, Setup.from_stored({"server" => {"name" => "puma", "threads" => 3}}).server.threads
    end

    def test_unknown_keys_are_passed_over_at_every_depth
      workers = SAMPLE.fetch("workers").map { |worker| worker.merge("swap" => 1) }
      later_sample = SAMPLE.merge("swap" => 1, "workers" => workers)
      assert_equal MemorySample.from_stored(SAMPLE), MemorySample.from_stored(later_sample)

      later_setup = {"ractors" => 2, "server" => {"name" => "puma", "fibers" => 8}}
      assert_equal({"server" => {"name" => "puma"}}, Setup.from_stored(later_setup).to_stored)
      assert_equal HostDescription.new, HostDescription.from_stored({"gpu" => "none"})
    end

    def test_what_was_not_read_is_nil_and_never_zero
      sample = MemorySample.from_stored({"at" => 0.5, "pss" => 1000, "heap" => nil})
      assert_equal [nil, nil, nil], [sample.heap, sample.live_slots, sample.pools]
      refute_includes sample.to_stored, "heap"
    end

    def test_a_trial_reads_its_samples_whole_or_in_outline
      trial = Trial.new(variant: "plain", readings: {}, memory: [SAMPLE], collected: [SAMPLE])
      assert_equal [MemorySample.from_stored(SAMPLE)], trial.memory_samples
      assert_equal trial.memory_samples, trial.collected_samples
      assert_equal [MemorySample.from_stored(SAMPLE.slice("at", "pss", "rss", "heap"))], trial.memory_outline
    end

    def test_a_pilot_has_no_setup_for_a_variant_that_it_did_not_boot
      pilot = Runs.pilot("forum", %w[plain])
      assert_equal "3.1.2", pilot.setup_of("plain").ruby_version
      assert_nil pilot.setup_of("yjit")
    end

    private

    def stored(pattern)
      Dir.glob("#{FIXTURES}/runs/**/#{pattern}").map { |file| JSON.parse(File.read(file, encoding: "UTF-8")) }
    end

    def assert_round_trips(type, objects)
      refute_empty objects
      objects.each { |object| assert_equal object, type.from_stored(object).to_stored }
    end
  end
end
