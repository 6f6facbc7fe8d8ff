# frozen_string_literal: true

module Railgauge
  module Work
    module Noise
      # All that has been seen to differ between runs of one baseline, for one action.
      class Model
        # In a script's value, what stands before the name of an instance variable.
        VARIABLE = ".@" #: String

        # @rbs @places: Hash[String, Place]

        #: () -> void
        def initialize
          @places = {}
        end

        # Takes the layouts of one step in each run.
        #: (Array[Layout], sample: Integer) -> void
        def learn(layouts, sample:)
          first = layouts.fetch(0)
          layouts.drop(1).each do |other|
            first.places_unlike(other).each do |place|
              (@places[place] ||= Place.new).learn(first.at(place), other.at(place), sample:)
            end
          end
        end

        #: (String) -> Integer
        def rarities(place) = @places[place]&.rarities || 0

        # By place, how a variant's layout differs from those of the baseline's runs.
        #: (Array[Layout], Layout) -> Hash[String, Deviation]
        def deviations(known, layout)
          usual = known.fetch(0)
          places = usual.places_unlike(layout).reject { |place| private_state?(place, usual, layout) }
          found = places.to_h do |place|
            noise = @places.fetch(place) { Place.new }
            [place, noise.deviation(known.map { |run| run.at(place) }, layout.at(place))]
          end
          found.compact
        end

        private

        # An instance variable that only one side's objects have, such as a memo, is no part of their content.
        #: (String, Layout, Layout) -> bool
        def private_state?(place, usual, layout)
          return false unless place.start_with?("value ") && place.include?(VARIABLE)

          owner = place.rpartition(VARIABLE).first + VARIABLE
          variable = place[/\A#{Regexp.escape(owner)}[^.\[ ]*/].to_s
          sides = [usual, layout]
          sides.all? { |side| side.any_under?(owner) } && !sides.all? { |side| side.any_under?(variable) }
        end
      end
    end
  end
end
