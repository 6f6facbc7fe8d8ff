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
        worker(box, name).add_void(Void.new(workload: "forum", number: 1, variant: "yjit", cause: "got 500 on #{name}"), 1)
        worker(box, name).add_round(@run.rounds.first.with(host: {"name" => name}))
      end
      2.times { inbox.collect }
      assert_equal [["a"], ["got 500 on a"]], [@folder.read.rounds.map(&:host_name), @folder.read.voids.map(&:cause)]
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
      experiment = @run.experiment.with(workloads: [Workload.command("job", ["true"], root: Dir.home, bundled: false)])
      assert_match(/all of which would be sent/, assert_raises(InputError) { Executors::Parcel.new(experiment) }.message)
    end

    private

    def inbox(fingerprints = {"the app" => "1"}) = Executors::Inbox.new(Store::Journal.new(@folder, Store::Planning.new(@run.experiment, fingerprints, host: {}), System::Secrets.new([])))

    def worker(box, name) = Store::RunFolder.new(File.join(box.path, name))
  end
end
