# frozen_string_literal: true

module RailgaugeProbe
  # Samples the wall time of one thread.
  module StackprofSampler
    MICROSECONDS = 500
    # stackprof cannot tell whether a thread waits, so these stand for that.
    WAITING = /[#.](sleep|select|wait\w*|join|value|pop|system|`|sync_get_result|get_result|exec_params|exec_prepared)\z/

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
        each_run(result) do |ids, lines, seconds|
          frames = ids.map { |id| result[:frames][id].values_at(:name, :file, :line) }
          next if frames.first.first == "(garbage collection)"

          node = frames.zip(lines).reduce(0) { |parent, (frame, line)| tree.child(parent, frame, line) }
          tree.add(node, seconds, frames.last[1] == "<cfunc>" && WAITING =~ frames.last.first)
        end
        tree.to_h
      end

      private

      # Runs of samples with the same stack. No sample is taken during a long call into C, so each weighs the time that it stands for:
      # that until the next one or, where stackprof must wait for the call's end to take it, that since the last.
      def each_run(result)
        raw, lines, times = result.values_at(:raw, :raw_lines, :raw_sample_timestamps).map(&:to_a)
        gaps = times.each_cons(2).map { |from, to| [to - from, 0].max / 1e6 }
        gaps.insert((Jit.name_in_use == "yjit") ? 0 : -1, MICROSECONDS / 1e6)
        at = 0
        while (depth = raw[at])
          yield raw[at + 1, depth], lines[at + 1, depth] || [], gaps.shift(raw[at + depth + 1]).reduce(0.0, :+) if depth > 0
          at += depth + 2
        end
      end
    end
  end
end
