# frozen_string_literal: true

module RailgaugeProbe
  # Samples the wall time of one thread, where the C extension cannot.
  module StackprofSampler
    MICROSECONDS = 500
    # stackprof cannot tell whether a thread waits, so these stand for that.
    WAITING = /[#.](
      sleep|select|wait\w*|join|value|pop|system|`|sync_get_result|get_result|exec_params|exec_prepared
    )\z/x

    class << self
      def prepare
        require "stackprof"
      end

      def start
        StackProf.start(mode: :wall, interval: MICROSECONDS, raw: true, ignore_gc: false)
      end

      def stop
        StackProf.stop
        result = StackProf.results
        tree = Tree.new
        each_run(result) do |frame_ids, lines, seconds|
          frames = frame_ids.map { |id| result[:frames][id].values_at(:name, :file, :line) }
          add_stack(tree, frames, lines, seconds)
        end
        tree.to_h
      end

      # The stacks of a block. They are taken even if it raises, or the next profile would have them.
      def sample
        start
        begin
          yield
        ensure
          stacks = stop
        end
        stacks
      end

      private

      # The outermost frame comes first. The GC's time is left to the allocation profiler, which knows its cause.
      def add_stack(tree, frames, lines, seconds)
        outermost_name, = frames.first
        return if outermost_name == "(garbage collection)"

        node = frames.zip(lines).reduce(0) { |parent, (frame, line)| tree.child(parent, frame, line) }
        tree.add(node, seconds, waiting?(frames.last))
      end

      def waiting?(frame)
        name, file = frame
        file == "<cfunc>" && WAITING =~ name
      end

      # Yields each run of samples with the same stack.
      # stackprof lists a run as the stack's depth, its frames, and the number of samples.
      def each_run(result)
        raw = result[:raw].to_a
        raw_lines = result[:raw_lines].to_a
        weights = sample_seconds(result[:raw_sample_timestamps].to_a)
        start = 0
        while start < raw.size
          depth = raw[start]
          samples = raw[start + depth + 1]
          lines = raw_lines[start + 1, depth] || []
          yield raw[start + 1, depth], lines, weights.shift(samples).reduce(0.0, :+) if depth > 0
          start += depth + 2
        end
      end

      # No sample is taken during a long call into C, so each weighs the time that it stands for: that until the
      # next one or, under YJIT, where stackprof must wait for the call's end to take it, that since the last.
      def sample_seconds(timestamps)
        gaps = timestamps.each_cons(2).map { |from, to| [to - from, 0].max / 1e6 }
        interval = MICROSECONDS / 1e6
        (Jit.name_in_use == "yjit") ? [interval] + gaps : gaps + [interval]
      end
    end
  end
end
