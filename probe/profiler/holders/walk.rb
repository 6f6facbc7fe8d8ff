# frozen_string_literal: true

module RailgaugeProbe
  module Holders
    # Gives every live object a place, breadth first. An object keeps its place from walk to walk, so what a place
    # gains is growth, and never an object that was merely reached another way.
    class Walk
      # A mark is the number of a place times this, plus the number of the walk that saw the object last.
      MOST_WALKS = 256

      def initialize
        @places = []
        @top = Place.new(@places, nil, nil)
        @marks = {}.compare_by_identity
        @number = 0
      end

      def call
        @number += 1
        @places.each(&:start_walk)
        # Those whose named references are still to be followed, and those with others.
        @named = []
        @hidden = []
        @internals = {}
        [self, @places, @marks, @named, @hidden, @internals, *Roots.own].each { |object| @marks[object] = @number }
        Roots.each_named { |object, label| reach(object, @top, label) }
        follow
        Roots.each_of_the_vm { |object, label| reach_hidden(object, @top.child(label)) }
        follow
        @places.each(&:end_walk)
      end

      # Each place that has gained, with its bytes and objects. What has gone from below it counts against that, as when
      # a cache drops its oldest entries. It may be asked once after each walk.
      def gains
        @places.reverse_each do |place|
          shrunk = place.parent && place.bytes_gained < 0
          next unless place.arrivals? || shrunk

          place.parent.bytes_gained += place.bytes_gained
          place.parent.objects_gained += place.objects_gained
        end
        holders = @places.drop(1).select { |place| place.bytes_gained > 0 && !place.arrivals? }
        holders.map { |place| [place, place.bytes_gained, place.objects_gained] }
      end

      private

      # A path that has names for all its steps is the one to show.
      def follow
        until @named.empty? && @hidden.empty?
          follow_named(@named.shift) until @named.empty?
          follow_hidden(@hidden.shift) unless @hidden.empty?
        end
      end

      def follow_named(object)
        place = place_of(object)
        Edges.each(object) { |other, label| reach(other, place, label) }
        @hidden << object if Edges.hidden_in?(object)
      end

      def follow_hidden(object)
        place = place_of(object)
        ObjectSpace.reachable_objects_from(object).to_a.each { |other| reach_hidden(other, place) }
      end

      # Ruby's internal objects have a new wrapper every time, which tells only their address. They are passed through.
      def reach_hidden(object, place)
        waiting = [object]
        until waiting.empty?
          other = waiting.pop
          next reach(other, place, nil) unless ObjectSpace::InternalObjectWrapper === other

          address = other.inspect[/0x\h+/].hex
          next if @internals.key?(address)

          @internals[address] = true
          waiting.concat(ObjectSpace.reachable_objects_from(other).to_a)
        end
      end

      def reach(object, from, label)
        case object
        when nil, true, false, Integer, Float then return
        end
        mark = @marks[object]
        return if mark && mark % MOST_WALKS == @number

        place = mark ? @places[mark / MOST_WALKS] : new_place(from, label)
        @marks[object] = place.number * MOST_WALKS + @number
        place.add(Edges.bytes_of(object))
        @named << object unless String === object || Symbol === object
      end

      def new_place(from, label)
        (@number == 1) ? from.child(label) : from.arrivals_by(label)
      end

      def place_of(object)
        @places[@marks[object] / MOST_WALKS]
      end
    end
  end
end
