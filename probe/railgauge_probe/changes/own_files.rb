# frozen_string_literal: true

module RailgaugeProbe
  module Changes
    # Names the program's own files as the controller does: from the workload's root, whatever links lead to them.
    module OwnFiles
      # The real path of each file or folder, and its name. The deepest come first.
      PLACES = RailgaugeProbe.list("own_places").map(&:b).each_slice(2).sort_by { |real, _| -real.size }
      LIBRARY = %r{\A\.?/(?:vendor/(?:bundle|cache)|node_modules)/}n
      NAMES = {}

      # Nil for a library's file, and for code that has none.
      def self.name_of(path)
        NAMES.fetch(path) { NAMES[path] = look_up(path) }
      end

      def self.look_up(path)
        file = File.realpath(path).b
        real, name = PLACES.find { |place, _| file == place || file.start_with?("#{place}/".b) }
        return unless real

        whole = name + file[real.size, file.size]
        whole.sub(%r{\A\./}n, "") unless whole =~ LIBRARY
      rescue SystemCallError, ArgumentError
        nil
      end

      private_class_method :look_up
    end
  end
end
