# frozen_string_literal: true

module Railgauge
  module Work
    # Lays out the deeds of a baseline and of one variant, in the same terms.
    class Reader
      # Where a body was not kept, its size counts once it is this many times another's.
      TELLING_RATIO = 1.25 #: Float

      # @rbs @masks: Masks
      # @rbs @rows: Layouts::Rows
      # @rbs @sees_writes: bool
      # @rbs @common_connections: Array[String]
      # @rbs @layouts: Hash[Deed, Layout]

      #: (Masks, baseline: Transcript, variant: Transcript) -> void
      def initialize(masks, baseline:, variant:)
        @masks = masks
        @rows = Layouts::Rows.new(common_columns(by_table(baseline), by_table(variant)))
        @sees_writes = !baseline.blind? && !variant.blind?
        # A connection that is kept open does the same work as many.
        @common_connections = baseline.connections & variant.connections
        @layouts = {}
        @layouts.compare_by_identity
      end

      # True for most deeds that are the same, at a small part of the cost of their layouts.
      #: (Deed, Deed) -> bool
      def plainly_alike?(one, other)
        return true if one.same?(other)
        return false unless one.effects == other.effects

        one.each_reply_matches?(other) { |own, theirs| own.same_head?(theirs) && alike_bodies?(own, theirs) }
      end

      # Of the same step in several runs.
      #: (Array[Deed]) -> Array[Layout]
      def layouts(deeds)
        return deeds.map { |deed| @layouts[deed] ||= whole_layout(deed) } if deeds.all?(&:whole?)

        sizes_tell = apart?(deeds.map(&:size))
        deeds.map do |deed|
          outline(deed).tap { |layout| layout.add("body size", "#{deed.size} bytes") if sizes_tell }
        end
      end

      # All lines of one kind of effect in a run, in no order.
      #: (Transcript, String) -> Hash[String, Integer]
      def tally(transcript, kind)
        layout = Layout.new
        transcript.deeds.filter_map(&:effects).each { |effects| add_effects(layout, effects) }
        layout.lines.select { |place, _lines| Layout.kind_of(place) == kind }.values.flatten.tally
      end

      private

      #: (Transcript) -> Hash[String, Array[String]]
      def by_table(transcript)
        tables = transcript.columns.group_by { |column| column.rpartition(".").first }
        tables.transform_values { |columns| columns.map { |column| column.rpartition(".").last } }
      end

      # A table or a column that the variant adds, such as a counter, is its own way to do the same work.
      #: (Hash[String, Array[String]], Hash[String, Array[String]]) -> Hash[String, Array[String]]
      def common_columns(baseline, variant) = baseline.to_h { |table, own| [table, own & variant.fetch(table, own)] }

      #: (Reply, Reply) -> bool
      def alike_bodies?(one, other)
        own = one.body
        theirs = other.body
        (own && theirs) ? @masks.same_but_for_tokens?(own, theirs) : !apart?([one.size, other.size])
      end

      #: (Array[Integer]) -> bool
      def apart?(sizes) = sizes.max.to_i > sizes.min.to_i * TELLING_RATIO

      #: (Deed) -> Layout
      def whole_layout(deed)
        layout = outline(deed)
        output = Layouts::Output.new(layout, @masks)
        deed.replies.each_with_index { |reply, index| output.read(reply.body.to_s, "body #{index}") }
        value = deed.effects&.value
        output.read(value, "value of") if value
        remove_ignored(layout)
      end

      # All but the bodies.
      #: (Deed) -> Layout
      def outline(deed)
        layout = Layout.new
        deed.replies.each_with_index do |reply, index|
          layout.add("status #{index}", reply.status.to_s)
          location = reply.location
          layout.add("status #{index} location", masked("Location: #{System::Utf8.scrubbed(location)}")) if location
        end
        effects = deed.effects
        add_effects(layout, effects) if effects
        remove_ignored(layout)
      end

      #: (Layout, Effects) -> void
      def add_effects(layout, effects)
        entries = [] #: Array[[String, String]]
        if @sees_writes
          @rows.each_line(effects.changes) { |place, line| entries << [place, line] }
          effects.writes.uniq.each { |line| entries << ["writes statement", line] }
        end
        connections = (effects.connections.uniq - @common_connections).map { |address| "connect to #{address}" }
        {"jobs" => effects.jobs, "mail" => effects.mail, "outside" => effects.outside + connections}.each do |kind, lines|
          lines.each { |line| entries << ["#{kind} #{line[/\A\S*/]}", line] }
        end
        entries.map { |place, line| [place, masked(line)] }.sort.each { |place, line| layout.add(place.to_s, line.to_s) }
      end

      #: (String) -> String
      def masked(line) = @masks.without_noise(line)

      # A pattern may have been written for the line that a sample shows. One that takes a whole line takes it away.
      #: (Layout) -> Layout
      def remove_ignored(layout)
        return layout unless @masks.ignored.any?

        rest = @masks.ignored.remove_from(layout.lines.values.flatten)
        layout.lines.transform_values! { |lines| rest.shift(lines.size).reject(&:empty?) }
        layout
      end
    end
  end
end
