# frozen_string_literal: true

require_relative "fast_forward"

module RailgaugeProbe
  # Finds the work that a program has put off: it counts what waits, and can make it fall due.
  module Backlog
    # The threads of these only keep house.
    HOUSEKEEPER = %r{/(lib|vendor_ruby)/(puma|webrick|pitchfork)[/.]|/connection_pool(/reaper)?\.rb|/timeout\.rb}
    LIBRARY = %r{/gems/[^/]+-\h[^/]*/|/lib/ruby/|\A<internal:}
    PROBE = File.expand_path("../..", __FILE__) + "/"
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
        !path.start_with?(PROBE) && path.b !~ LIBRARY && path.b !~ HOUSEKEEPER
      end

      def thread_count
        stacks.size
      end

      # The heap is only searched if something could take work from it.
      def report(may_hasten)
        FastForward.stop
        frames = stacks.values.map(&:first)
        return {} if frames.empty? && EXIT_HOOKS.empty?

        busy_threads = frames.count { |frame| frame !~ IDLE }
        {
          "items" => busy_threads + queued_items + pooled_tasks,
          "kept" => (kept_items if beyond_reach?(frames, may_hasten)),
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
          stack = Array(thread.backtrace).map(&:b)
          by_thread[thread] = stack unless stack.all? { |frame| housekeeping?(frame) }
        end
      end

      def housekeeping?(frame)
        frame.start_with?(PROBE.b, "<internal:") || frame =~ HOUSEKEEPER
      end

      # Whether the program's own code has a timer that `hasten` will not fire.
      def beyond_reach?(frames, may_hasten)
        own = frames.select { |frame| own_code?(frame.dup.force_encoding(PROBE.encoding)) }
        return true if own.grep(SELECTING).any?

        !may_hasten && (EXIT_HOOKS.any? || frames.grep(SLEEPING).any?)
      end

      def queued_items
        defined?(::Queue) ? total_size(::Queue) : 0
      end

      # Those of concurrent-ruby's pools and timers, on which Active Job's async adapter is built.
      def pooled_tasks
        return 0 unless defined?(::Concurrent::RubyExecutorService)

        instances_of(::Concurrent::RubyExecutorService).inject(0) do |sum, executor|
          tasks = executor.instance_variable_get(:@queue) if executor.instance_variable_defined?(:@queue)
          sum + (tasks.respond_to?(:length) ? tasks.length : 0)
        end
      end

      # In all Arrays and Hashes. Without a collection, garbage would count.
      def kept_items
        return if RailgaugeProbe.on?("disabled") || RUBY_ENGINE != "ruby"

        GC.start
        total_size(Array) + total_size(Hash)
      end

      # A subclass may have a `size` of its own.
      def total_size(kind)
        size = kind.instance_method(:size)
        instances_of(kind).inject(0) { |sum, container| sum + size_of(container, size) }
      end

      # A Queue that was never initialised has none.
      def size_of(container, size)
        size.bind(container).call
      rescue TypeError
        0
      end

      # JRuby cannot search its heap.
      def instances_of(kind)
        (RUBY_ENGINE == "ruby") ? ObjectSpace.each_object(kind) : []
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
