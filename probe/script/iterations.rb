# frozen_string_literal: true

module RailgaugeProbe
  # Runs a script's block when the controller says so, and allocates nothing while it does.
  #
  # An order is two numbers: how many samples, and how many iterations in each. No samples means the end.
  # The reply has a number in each of these places, with times in nanoseconds:
  #
  #   0     the objects allocated
  #   1     the time of the empty loop
  #   2     the clock at the last sample's end
  #   3...  the time of each sample
  module Iterations
    CLOCK = Process::CLOCK_MONOTONIC
    MOST_SAMPLES = 250
    COUNTS_OBJECTS = RUBY_ENGINE == "ruby" && GC.stat.key?(:total_allocated_objects)

    # Each loop is compiled by itself, so that a JIT sees one block at its call site.
    def self.loop_of(statement, block = nil)
      # It starts on one line, so that an error in the statement has the statement's own line number.
      source = "def call(railgauge_left); block = @block; " \
        "while railgauge_left > 0; #{statement}\n; railgauge_left -= 1; end; end"
      looper = Object.new
      looper.instance_variable_set(:@block, block)
      looper.instance_eval(source, "(benchmark)")
      looper
    end

    def self.empty_loop
      loop_of("block.call", proc {})
    end

    # Both take a count of iterations. `empty` is the same loop with nothing to do, or nil if that is not known.
    def self.serve(body, empty = empty_loop)
      raise "run_benchmark is called more than once; give each benchmark a script of its own" if defined?(@reply)

      @reply = "\0".b * (8 * (MOST_SAMPLES + 3))
      order = "\0".b * 16
      orders = Listener.open_pipe("orders")
      replies = Listener.open_pipe("replies")
      RailgaugeProbe.finish_boot
      Record.announce("serving")
      while orders.sysread(16, order) && number(order, 0) > 0
        turn(body, empty, number(order, 0), number(order, 1))
        replies.syswrite(@reply)
      end
      @cpu_at_end = Clock.cpu_seconds if Clock::READS_CPU
    end

    # Tells what the script has spent since its last iteration, which may be work that the iterations put off.
    def self.announce_ending
      Record.announce("ended", "cpu_seconds" => Clock.cpu_seconds - @cpu_at_end) if defined?(@cpu_at_end)
    end

    # The places are plain numbers because even the first use of a constant allocates.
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
      started = Process.railgauge_clock_gettime(CLOCK, :nanosecond)
      body.call(repeat)
      @ended = Process.railgauge_clock_gettime(CLOCK, :nanosecond)
      @ended - started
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
