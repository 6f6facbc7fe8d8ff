# frozen_string_literal: true

module Railgauge
  module Analysis
    module Drift
      # Finds the chains among runs. No reading has a say in which they are.
      class Chains
        # @rbs @links: Array[Link]
        # @rbs @paths: Hash[Link, Array[Link]] -- the longest that ends in each link

        # The oldest first.
        #: (Array[Link]) -> void
        def initialize(links)
          @links = links
          @paths = {}
          @paths.compare_by_identity
          links.each_with_index do |link, index|
            before = predecessor_of(link, links.first(index))
            @paths[link] = before ? @paths.fetch(before) + [link] : [link]
          end
        end

        # Several pull requests may branch from one commit. Of the ways from one start, the longest counts, and then the
        # latest.
        #: () -> Array[Chain]
        def to_a
          paths = @links.map { |link| @paths.fetch(link) }.reject(&:one?)
          rivals = paths.group_by { |path| [path.fetch(0).object_id, path.fetch(-1).workload] }.values
          longest = rivals.filter_map { |own| own.reverse.max_by(&:size) }
          whole = longest.reject { |path| longest.any? { |other| continues?(other, path) } }
          whole.map { |path| Chain.of(path) }
        end

        private

        # The latest, and one of its own workload if there is any.
        #: (Link, Array[Link]) -> Link?
        def predecessor_of(link, earlier)
          fitting = earlier.select { |one| link.follows?(one) }
          fitting.reverse.find { |one| one.workload == link.workload } || fitting.last
        end

        #: (Array[Link], Array[Link]) -> bool
        def continues?(path, start) = path.size > start.size && path.fetch(start.size - 1).equal?(start.fetch(-1))
      end
    end
  end
end
