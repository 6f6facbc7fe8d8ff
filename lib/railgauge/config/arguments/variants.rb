# frozen_string_literal: true

module Railgauge
  module Config
    module Arguments
      # The arguments of `compare` after its target, each of which is one variant.
      class Variants
        FIRST_ARGUMENT = 2 #: Integer

        # @rbs @specs: Array[Spec]

        #: (Array[String]) -> void
        def initialize(arguments)
          if arguments.empty?
            raise InputError.new("no variant is given", at: location_of(0), hint: "add some, like `jit=off jit=yjit`")
          end

          @specs = arguments.each_with_index.map { |text, index| Spec.new(text, location_of(index)) }
        end

        # The `variants` of an experiment file. Each has the defaults, unless it sets those keys itself.
        #: (defaults: Hash[String, Node]) -> Node
        def node(defaults:)
          taken = given_names
          entries = @specs.to_h do |spec|
            name = spec.given_name || Name.free(spec.default_name, taken)
            taken << name
            [name, spec.node.with_defaults(defaults)]
          end
          Node.map(entries, @specs.fetch(-1).location)
        end

        private

        #: (Integer) -> Location
        def location_of(index) = Location.new(file: "argument #{FIRST_ARGUMENT + index}")

        #: () -> Array[String]
        def given_names
          locations = {} #: Hash[String, Location]
          @specs.each do |spec|
            name = spec.given_name
            next unless name

            refuse_duplicate(name, spec, earlier: locations.fetch(name)) if locations.key?(name)
            locations[name] = spec.location
          end
          locations.keys
        end

        #: (String, Spec, earlier: Location) -> bot
        def refuse_duplicate(name, spec, earlier:)
          raise InputError.new("duplicate name #{Wording.quote(name)}: #{earlier} has it too",
            at: spec.location, hint: "rename one of them")
        end
      end
    end
  end
end
