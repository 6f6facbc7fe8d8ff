# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      module Cgroups
        # A place where a hierarchy of cgroups is mounted, in whole or from some cgroup down.
        class Mount < Value
          # The kernel writes a space in a path as \040.
          ESCAPE = /\\[0-7]{3}/ #: Regexp

          # Empty for version 2, which has one hierarchy for all.
          attr_reader :controllers #: Array[String]
          # The steps to the cgroup that is mounted.
          attr_reader :top #: Array[String]
          attr_reader :folder #: String

          # From a line of `mountinfo`. Nil if it is of another file system.
          #: (String) -> Mount?
          def self.parse(line)
            place, _separator, source = line.partition(" - ")
            type, _device, options = source.split
            return unless %w[cgroup cgroup2].include?(type.to_s)

            top, folder = place.split.values_at(3, 4).map { |path| unescaped(path.to_s) }
            controllers = (type == "cgroup") ? options.to_s.split(",") : [] #: Array[String]
            new(controllers:, top: steps_of(top.to_s), folder:)
          end

          #: (String) -> Array[String]
          def self.steps_of(path) = path.split("/").reject(&:empty?)

          #: (String) -> String
          def self.unescaped(path) = path.gsub(ESCAPE) { |code| code.delete("\\").to_i(8).chr }
          private_class_method :unescaped

          # The folders of a cgroup and of those of its ancestors that are mounted here, its own first.
          # None if it lies elsewhere.
          #: (String) -> Array[String]
          def folders_of(path)
            steps = Mount.steps_of(path)
            below = steps.drop(top.size)
            return [] if steps.first(top.size) != top || below.include?("..")

            below.size.downto(0).map { |depth| File.join(folder, *below.first(depth)) }
          end
        end
      end
    end
  end
end
