# frozen_string_literal: true

require_relative "own_files"

module RailgaugeProbe
  module Changes
    # Tells which lines of the changed files run. No timed process loads it.
    #
    # Coverage would have to be loaded, is blind to templates before Ruby 3.2, switches Bootsnap off, and may be the
    # app's own. A trace on the compiled code of these files alone has none of that. Each line is written down as it
    # first runs, so that a process which is forked and ends is heard too.
    module Lines
      FILES = RailgaugeProbe.list("changed_files").map(&:b)
      BASENAMES = FILES.map { |file| File.basename(file) }
      EVENTS = [:line, :call].freeze
      # What has been written down, since a template may be compiled anew for each request.
      TOLD = {}

      # Ruby can do this since 2.6.
      def self.start
        return unless Jit.bears_tracing? && TracePoint.method_defined?(:instruction_sequence)

        TracePoint.new(:script_compiled) { |point| see(point.instruction_sequence, point.eval_script) }.enable
        tell("tracing")
      end

      def self.see(code, source)
        path = code.absolute_path || code.path
        file = OwnFiles.name_of(path) if BASENAMES.include?(File.basename(path).b)
        return unless FILES.include?(file)

        lines_by_event = lines_in(code, {})
        follow(code, file) if lines_by_event.any?
        lines = lines_by_event.fetch(:line, []).uniq
        tell("compiled", "file" => file, "source" => source, "first_line" => code.first_lineno, "lines" => lines)
      end

      # By event, the lines at which it can happen. Ruby refuses to trace code that has none.
      def self.lines_in(code, found)
        code.trace_points.each { |line, event| (found[event] ||= []) << line if EVENTS.include?(event) }
        code.each_child { |child| lines_in(child, found) }
        found
      end

      # A second trace would switch the first off in Ruby 2.6, and disabling one from within can crash Ruby 3.1.
      def self.follow(code, file)
        seen = {line: {}, call: {}}
        trace = TracePoint.new(*EVENTS) do |point|
          lines = seen[point.event]
          next if lines[point.lineno]

          lines[point.lineno] = true
          tell(point.event.to_s, "file" => file, "line" => point.lineno)
        end
        trace.enable(target: code)
      end

      def self.tell(event, fields = {})
        record = fields.merge("event" => event)
        Record.append("lines", record) unless TOLD[record]
        TOLD[record] = true
      end
    end
  end
end

RailgaugeProbe::Changes::Lines.start
