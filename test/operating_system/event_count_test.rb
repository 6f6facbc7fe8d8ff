# frozen_string_literal: true

require "test_helper"

module Railgauge
  class EventCountTest < Test
    # The kernel's own clock of a task, in nanoseconds, which needs no counter of the CPU.
    TASK_CLOCK = [1, 1].freeze
    PROGRAM = <<~RUBY
      $stdout.sync = true
      puts
      gets
      Thread.new { nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < 0.2 }.join
      puts
      gets
    RUBY

    def test_it_counts_in_another_process_and_in_the_threads_that_it_starts
      IO.popen([RbConfig.ruby, "--disable-gems", "-e", PROGRAM], "r+") do |child|
        child.gets
        count = System::Platforms::LinuxEventCount.start([child.pid], event: TASK_CLOCK)
        skip "this system lets no user count events" unless count

        child.puts
        child.gets
        assert_operator count.stop, :>, 0.15e9
      end
    end

    def test_an_event_that_the_machine_lacks_gives_no_count
      assert_nil System::Platforms::LinuxEventCount.start([Process.pid], event: [0, 9999])
      refute_predicate System::Platforms::Portable.new, :counts_instructions?
    end

    def test_mitigations_are_those_of_the_flaws_that_the_cpu_has
      states = {"meltdown" => "Not affected", "spectre_v2" => "Mitigation: Retpolines", "mds" => "Vulnerable"}
      states.each { |flaw, state| write("vulnerabilities/#{flaw}", "#{state}\n") }
      mitigations = System::Platforms::Linux.new(cpu_folder: scratch).mitigations
      assert_equal states.except("meltdown"), mitigations

      run = Runs.noisy
      plan = run.plan.with(host: {"libc" => "glibc 2.36", "mitigations" => mitigations})
      report = Reports::Markdown.new(Analysis::Findings.of(run.with(plan:))).to_s
      assert_match(/glibc 2.36 · mitigated: spectre.?_v2 · not mitigated: mds/, report)
    end
  end
end
