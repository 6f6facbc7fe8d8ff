# frozen_string_literal: true

require_relative "census"
require_relative "fast_forward"

module RailgaugeProbe
  # Finds the work that a program has put off: it counts what waits, and can make it fall due.
  module Backlog
    # The threads of these only keep house.
    HOUSEKEEPER = %r{/(lib|vendor_ruby)/(puma|webrick|pitchfork)[/.]|/connection_pool(/reaper)?\.rb|/timeout\.rb}
    LIBRARY = %r{/gems/[^/]+-\h[^/]*/|/lib/ruby/|\A<internal:}
    PROBE = "#{File.expand_path("../..", __FILE__)}/".b
    WAIT = PROBE + "railgauge_probe/wait.rb"
    # The innermost frame of a thread that waits for a time, of one that may, and of one that waits to be given work.
    SLEEPING = /\b(sleep|wait\w*)'\z/
    SELECTING = /\b(select|wait_readable)'\z/
    IDLE = /\b(pop|shift|deq)'\z/
    # The blocks that the program's own code has given to `at_exit`.
    EXIT_HOOKS = []

    # Is put in front of Kernel's own.
    module AtExit
      def at_exit(&hook)
        EXIT_HOOKS << hook if hook && Backlog.own_code?(Array(hook.source_location).first.to_s)
        super
      end
    end

    class << self
      # A server is killed at the end of its trial, so it never comes to run them.
      def keep_exit_hooks
        Kernel.singleton_class.send(:prepend, AtExit)
        Object.send(:include, AtExit.dup.tap { |copy| copy.send(:private, :at_exit) })
      end

      def own_code?(path)
        !path.b.start_with?(PROBE) && path.b !~ LIBRARY && path.b !~ HOUSEKEEPER
      end

      def thread_count
        stacks.size
      end

      # The heap is only searched if something could take work from it.
      def report(may_hasten)
        FastForward.stop
        own_stacks = stacks.values
        frames = own_stacks.map(&:first)
        return {} if frames.empty? && EXIT_HOOKS.empty?

        busy_threads = frames.count { |frame| frame !~ IDLE }
        {
          "items" => busy_threads + Census.queued_items + Census.pooled_tasks,
          "kept" => (Census.kept_items if beyond_reach?(own_stacks, may_hasten)),
          "timers" => frames.grep(SLEEPING).size + EXIT_HOOKS.size
        }
      end

      # Does what the next hour and the program's exit would.
      def hasten
        sleepers = stacks.select { |_, stack| stack.first =~ SLEEPING }.keys
        FastForward.skip if sleepers.any?
        sleepers.each { |thread| wake(thread) }
        hooks = EXIT_HOOKS.slice!(0..-1).reverse
        Thread.new { hooks.each { |hook| run_exit_hook(hook) } } if hooks.any?
        {}
      end

      private

      # By thread, of those that the program or its libraries have started.
      def stacks
        others = Thread.list - [Thread.main, Thread.current]
        others.each_with_object({}) do |thread, by_thread|
          stack = without_wait(Array(thread.backtrace).map(&:b))
          by_thread[thread] = stack unless stack.all? { |frame| housekeeping?(frame) }
        end
      end

      # A thread that the probe has wait for a reply is at work, and no timer.
      def without_wait(stack)
        outermost = stack.rindex { |frame| frame.start_with?(WAIT) }
        return stack unless outermost

        stack.drop(outermost).drop_while { |frame| frame.start_with?(PROBE) }
      end

      def housekeeping?(frame)
        frame.start_with?(PROBE, "<internal:") || frame =~ HOUSEKEEPER
      end

      # Whether there is a timer that `hasten` will not fire.
      def beyond_reach?(own_stacks, may_hasten)
        return true if own_stacks.any? { |stack| deaf_timer?(stack) }

        !may_hasten && (EXIT_HOOKS.any? || own_stacks.map(&:first).grep(SLEEPING).any?)
      end

      # A wait in the program's own code whose time Ruby keeps, so that it goes on when the thread is woken.
      def deaf_timer?(stack)
        place = stack.find { |frame| !frame.start_with?("<internal:") }
        path, number = place.split(/:(\d+):in /)
        return false unless own_code?(path)

        stack.first =~ SELECTING || (stack.first =~ IDLE && source_line(path, number.to_i).include?("timeout"))
      end

      def source_line(path, number)
        File.file?(path) ? File.binread(path).lines.to_a[number - 1].to_s : ""
      end

      def wake(thread)
        thread.wakeup
      rescue ThreadError
        # It has ended meanwhile.
        nil
      end

      def run_exit_hook(hook)
        hook.call
      rescue StandardError, SystemExit
        # As at a real exit, the others still run.
        nil
      end
    end
  end
end
