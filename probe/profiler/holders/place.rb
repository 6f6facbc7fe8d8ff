# frozen_string_literal: true

module RailgaugeProbe
  module Holders
    # The end of one path through the heap, with the size of all that lies there. The elements of a container share one.
    class Place
      ELEMENT = "[]"
      MOST_STEPS = 12

      attr_reader :number, :parent, :label, :steps
      # What this walk has found there, less what the last one did.
      attr_accessor :bytes_gained, :objects_gained

      # It adds itself to the list of all, where each comes after its parent.
      def initialize(all, parent, label)
        @all = all
        @number = all.size
        @parent = parent
        @label = label
        @steps = parent ? parent.steps + 1 : 0
        @children = @arrivals = nil
        @bytes = @objects = @bytes_gained = @objects_gained = 0
        all << self
      end

      # A chain of like links, such as a linked list, is one place. So is all below an arrival.
      def child(label)
        return self if label.nil? || arrivals? || steps >= MOST_STEPS || (label == @label && label != ELEMENT)

        (@children ||= {})[label] ||= Place.new(@all, self, label)
      end

      # Where an object goes that the first walk did not see. A new element is the gain of its container.
      def arrivals_by(label)
        return self if arrivals?

        (label == ELEMENT) ? arrivals : child(label).arrivals
      end

      def arrivals?
        @label.nil? && !@parent.nil?
      end

      def start_walk
        @bytes_gained = -@bytes
        @objects_gained = -@objects
        @bytes = @objects = 0
      end

      def add(bytes)
        @bytes += bytes
        @objects += 1
      end

      def end_walk
        @bytes_gained += @bytes
        @objects_gained += @objects
      end

      def path
        "#{parent.path if parent}#{label}"
      end

      protected

      def arrivals
        @arrivals ||= Place.new(@all, self, nil)
      end
    end
  end
end
