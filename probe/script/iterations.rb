# frozen_string_literal: true

module RailgaugeProbe
  # Runs a script's block when the controller says so, and allocates nothing while it does.
  # An order is two numbers: how many samples, and how many iterations in each. No samples means the end.
  # The reply is the objects allocated, then in nanoseconds: the empty loop, the clock at the last sample's end, and each sample.
  module Iterations
    CLOCK = Process::CLOCK_MONOTONIC
    MOST_SAMPLES = 250
    COUNTS_OBJECTS = RUBY_ENGINE == "ruby" && GC.stat.key?(:total_allocated_objects)

    # Each loop is compiled by itself, so that a JIT sees one block at its call site.
    def self.loop_of(statement, block = nil)
      source = "def call(railgauge_left); block = @block; while railgauge_left > 0; #{statement}\n; railgauge_left -= 1; end; end"
      Object.new.tap do |looper|
        looper.instance_variable_set(:@block, block)
        looper.instance_eval(source, "(benchmark)")
      end
    end

    # Both take a count of iterations. `empty` is the same loop with nothing to do, or nil if that is not known.
    def self.serve(body, empty = loop_of("block.call", proc {}))
      raise "run_benchmark is called more than once; give each benchmark a script of its own" if defined?(@reply)

      @reply = "\0".b * (8 * (MOST_SAMPLES + 3))
      order = "\0".b * 16
      orders, replies = %w[orders replies].map { |name| Listener.open_pipe(name) }
      after_boot
      Record.announce("serving")
      while orders.sysread(16, order) && number(order, 0) > 0
        turn(body, empty, number(order, 0), number(order, 1))
        replies.syswrite(@reply)
      end
    end

    def self.after_boot
      code = RailgaugeProbe.setting("after_boot")
      TOPLEVEL_BINDING.eval(code, "after_boot") if code
      Collector.after_boot
    end

    def self.turn(body, empty, samples, repeat)
      before = objects
      index = 0
      while index < samples
        store(index + 3, time(body, repeat))
        index += 1
      end
      store(0, objects - before)
      store(2, @ended)
      store(1, (empty && repeat > 1) ? time(empty, repeat) : 0)
    end

    def self.time(body, repeat)
      started = Process.clock_gettime(CLOCK, :nanosecond)
      body.call(repeat)
      (@ended = Process.clock_gettime(CLOCK, :nanosecond)) - started
    end

    # From the first call on, counts new threads and readings of the wall clock, the two of each sample included. Only a pilot asks.
    def self.clock_readings
      return @readings if defined?(@readings)

      count = ->(clock = CLOCK) { @readings += 1 unless [Process::CLOCK_PROCESS_CPUTIME_ID, Process::CLOCK_THREAD_CPUTIME_ID].include?(clock) }
      @readings = 0
      Thread.send(:prepend, Module.new { define_method(:initialize) { |*words, &block| count.call && super(*words, &block) } })
      Process.singleton_class.send(:prepend, Module.new { define_method(:clock_gettime) { |*words| super(*words).tap { count.call(words.first) } } })
      now = Module.new { define_method(:now) { |*words| super(*words).tap { count.call } } }
      now.send(:ruby2_keywords, :now) if now.respond_to?(:ruby2_keywords, true)
      Time.singleton_class.send(:prepend, now)
      0
    end

    def self.objects
      COUNTS_OBJECTS ? GC.stat(:total_allocated_objects) : 0
    end

    # Numbers have 8 bytes, the lowest first. `pack` and `unpack` would allocate.
    def self.number(bytes, place)
      value = 0
      7.downto(0) { |index| value = value * 256 + bytes.getbyte(place * 8 + index) }
      value
    end

    def self.store(place, value)
      8.times { |index| @reply.setbyte(place * 8 + index, (value >> (8 * index)) & 255) }
    end
  end
end
