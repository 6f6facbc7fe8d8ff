# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InboxTest < Test
    def setup
      @run = Runs.noisy
      @folder = Store::RunFolder.new("#{scratch}/run")
    end

    def test_a_round_that_two_workers_measured_counts_once_with_its_own_voids
      box = inbox
      %w[a b].each do |name|
        void = Void.new(workload: "forum", number: 1, variant: "yjit", cause: "got 500 on #{name}")
        worker(box, name).add_void(void, 1)
        worker(box, name).add_round(@run.rounds.first.with(host: {"name" => name}))
      end
      2.times { inbox.collect }
      assert_equal ["a"], @folder.read.rounds.map(&:host_name)
      assert_equal ["got 500 on a"], @folder.read.voids.map(&:cause)
    end

    def test_a_failure_brings_only_the_attempts_that_are_not_stored_yet
      box = inbox
      void = Void.new(workload: "forum", number: 1, variant: "yjit", cause: "got 500")
      worker(box, "a").add_void(void, 1)
      worker(box, "a").add_round(@run.rounds.first)
      worker(box, "a").add_void(void, 2)
      worker(box, "a").add_void(void.with(number: 2), 3)
      worker(box, "a").add_failure(Failure.new(workload: "forum", cause: "too many"))
      box.collect
      assert_equal [1, 1, 2], @folder.read.voids.map(&:number)
      assert_equal ["too many"], @folder.read.failures.map(&:cause)
    end

    def test_a_damaged_round_is_passed_over
      box = inbox
      @run.rounds.first(2).each { |round| worker(box, "a").add_round(round) }
      File.truncate("#{box.path}/a/workloads/forum/round-001.json", 20)
      box.collect
      assert_equal [2], @folder.read.rounds.map(&:number)
    end

    def test_results_for_other_code_stay_out
      worker(inbox, "a").add_round(@run.rounds.first)
      inbox("the app" => "2").collect
      assert_empty @folder.read.rounds
    end

    def test_a_folder_too_wide_to_send_is_refused
      workload = Workload.command("job", ["true"], root: Dir.home, bundled: false)
      error = assert_raises(InputError) { Executors::Parcel.new(@run.experiment.with(workloads: [workload])) }
      assert_match(/all of which would be sent/, error.message)
    end

    private

    def inbox(fingerprints = {"the app" => "1"})
      planning = Store::Planning.new(@run.experiment, fingerprints, host: nil)
      Executors::Inbox.new(Store::Journal.new(@folder, planning, System::Secrets.new([])))
    end

    def worker(box, name) = Store::RunFolder.new(File.join(box.path, name))
  end
end
