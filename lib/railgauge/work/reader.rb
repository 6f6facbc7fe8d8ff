# frozen_string_literal: true

module Railgauge
  module Work
    # Lays out the deeds of a baseline and of one variant, in the same terms.
    class Reader
      # Where a body was not kept, its size counts once it is this many times another's.
      TELLING_RATIO = 1.25 #: Float

      # @rbs @masks: Masks
      # @rbs @effects: Layouts::SideEffects
      # @rbs @layouts: Hash[Deed, Layout]

      #: (Masks, baseline: Transcript, variant: Transcript) -> void
      def initialize(masks, baseline:, variant:)
        @masks = masks
        @effects = Layouts::SideEffects.new(baseline, variant)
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

      # Their order does not count.
      #: (Layout, Effects) -> void
      def add_effects(layout, effects)
        lines_by_place = @effects.layout_of(effects).lines
        lines_by_place.sort.each do |place, lines|
          lines.map { |line| masked(line) }.sort.each { |line| layout.add(place, line) }
        end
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
