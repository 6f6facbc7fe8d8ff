# frozen_string_literal: true

module Railgauge
  # For tests of runs on other hosts: an experiment that sleeps, and that notes every trial in a file outside it.
  module SpreadCase
    FOLDER = "it's a $(touch pwned) %j földer"

    def experiment(rounds: "{exactly: 6}", seconds: 0.02, more: "")
      write("#{FOLDER}/nap.sh", <<~SHELL)
        cd #{notes}
        echo >> trials
        if [ -e hold ] && [ "$(wc -l < trials)" -gt 6 ]; then echo >> held; while [ -e hold ]; do sleep 0.05; done; fi
        sleep "$NAP"
      SHELL
      write("#{FOLDER}/nap.yml", <<~YAML)
        rounds: #{rounds}
        workloads:
          nap: {command: [sh, nap.sh], iterations: 1, env: {API_TOKEN: hunter2hunter2}, allow: [#{notes}]}
        variants:
          short: {env: {NAP: #{seconds}}}
          long: {env: {NAP: #{seconds + 0.3}}#{more}}
      YAML
    end

    # Its variants differ in a count that repeats exactly, so three rounds settle it however busy the machine is.
    def two_clear_losses
      write("counts/count.sh", "echo >> #{notes}/trials; sleep 0.2; echo steps $STEPS")
      extract = "extract: {steps: {pattern: 'steps (.+)', better: lower}}"
      workload = "{command: [sh, count.sh], iterations: 1, #{extract}, ignore: all, allow: [#{notes}]}"
      write("counts/railgauge.yml", <<~YAML)
        rounds: 200
        primary: steps
        workloads: {one: #{workload}, two: #{workload}}
        variants: {few: {env: {STEPS: 10}}, many: {env: {STEPS: 20}}}
      YAML
    end

    # All rounds would be 800 trials.
    def assert_settled_early(done)
      assert_equal [true, %w[worse worse]], [done.json["complete"], done.json["verdicts"].map { |one| one["verdict"] }]
      assert_operator trials, :<, 400
    end

    def trials = File.readlines("#{notes}/trials").size

    # The command that the block starts, once it has stored a round and two hosts wait for `release` in the middle of
    # others.
    def under_way
      %w[hold held].each { |name| File.write("#{notes}/#{name}", "") }
      command = yield
      eventually("two held trials and a round") do
        command.status || (File.readlines("#{notes}/held").size == 2 && round_files.any?)
      end
      assert_nil command.status, command.err
      command
    end

    def release = File.delete("#{notes}/hold")

    def numbers = stored.rounds.map(&:number).sort

    # Those that were there before are the same files, and every number is there once.
    def assert_finished(done, before, count: 6)
      assert_equal [true, count, [*1..count]], [done.json["complete"], done.comparison["rounds"], numbers]
      assert_equal before, stored.rounds & before
      assert_empty Dir.glob("**/pwned", File::FNM_DOTMATCH, base: scratch)
      refute_includes contents("#{scratch}/run").values.join, "hunter2"
    end
  end
end
