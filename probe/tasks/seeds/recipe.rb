# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # How to make a valid row of one model, as far as that has been found out.
    #
    # picks:       by attribute, which of its candidate values it gets
    # dropped:     the optional parents that it goes without
    # collections: the associations that it gets other rows in
    # pinned:      the associations that always get the last row there is, since not every row will do
    # bare:        whether it goes without the content that nothing has asked for
    # same_owner:  whether all its people are its parent's owner
    Recipe = Struct.new(:way, :picks, :dropped, :collections, :pinned, :bare, :same_owner) do
      def self.first(way)
        new(way, {}, [], [], [], false, false)
      end

      def with(changes)
        dup.tap { |recipe| changes.each { |field, value| recipe[field] = value } }
      end

      def picking(attribute, index)
        with(picks: picks.merge(attribute => index))
      end
    end
  end
end
