# frozen_string_literal: true

module Railgauge
  module Work
    module Layouts
      # Lays out writes, jobs, mail and outside calls, as far as they can be compared between two programs.
      class SideEffects
        # @rbs @rows: Rows
        # @rbs @sees_writes: bool
        # @rbs @common_connections: Array[String]

        #: (Transcript, Transcript) -> void
        def initialize(baseline, variant)
          @rows = Rows.new(common_columns(by_table(baseline), by_table(variant)))
          @sees_writes = !baseline.blind? && !variant.blind?
          # A connection that is kept open does the same work as many.
          @common_connections = baseline.connections & variant.connections
        end

        #: (Effects) -> Layout
        def layout_of(effects)
          layout = Layout.new
          add_writes(layout, effects) if @sees_writes
          connections = (effects.connections.uniq - @common_connections).map { |address| "connect to #{address}" }
          calls = effects.outside.map { |call| with_keys_in_order(call) } + connections
          {"jobs" => effects.jobs, "mail" => effects.mail, "outside" => calls}.each do |kind, lines|
            lines.each { |line| layout.add("#{kind} #{line[/\A\S*/]}", line) }
          end
          layout
        end

        private

        #: (Layout, Effects) -> void
        def add_writes(layout, effects)
          @rows.each_line(effects.changes) { |place, line| layout.add(place, line) }
          effects.writes.uniq.each { |line| layout.add("writes statement", line) }
        end

        # A call is its verb, its target and its body.
        #: (String) -> String
        def with_keys_in_order(call)
          verb, target, body = call.split(" ", 3)
          tree = Tree.parse(body.to_s)
          tree ? "#{verb} #{target} #{Tree.line_of(tree)}" : call
        end

        #: (Transcript) -> Hash[String, Array[String]]
        def by_table(transcript)
          tables = transcript.columns.group_by { |column| column.rpartition(".").first }
          tables.transform_values { |columns| columns.map { |column| column.rpartition(".").last } }
        end

        # A table or a column that the variant adds, such as a counter, is its own way to do the same work.
        #: (Hash[String, Array[String]], Hash[String, Array[String]]) -> Hash[String, Array[String]]
        def common_columns(baseline, variant)
          baseline.to_h { |table, own| [table, own & variant.fetch(table, own)] }
        end
      end
    end
  end
end
