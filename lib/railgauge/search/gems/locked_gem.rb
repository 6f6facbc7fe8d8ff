# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # One gem of a lock file, with its builds for all platforms.
      class LockedGem < Value
        NEED = /\A {6}(\S+)(?: \((.*)\))?/ #: Regexp
        VERSION = /\A {4}\S+ \(([^-)]+)/ #: Regexp
        REVISION = /^ {2}revision: (\h{10})/ #: Regexp

        attr_reader :name #: String
        # The lines that head its section, up to `specs:`.
        attr_reader :source #: String
        attr_reader :lines #: Array[String]
        # By the name of each gem that it depends on.
        attr_reader :needs #: Hash[String, Gem::Requirement]

        #: (String, source: String, lines: Array[String]) -> LockedGem
        def self.of(name, source:, lines:)
          needs = lines.filter_map { |line| NEED.match(line) }.to_h do |match|
            [match[1].to_s, Gem::Requirement.new(*match[2].to_s.split(", "))]
          end
          new(name:, source:, lines:, needs:)
        end

        #: () -> String
        def version = lines.fetch(0)[VERSION, 1].to_s

        # Its version, with its commit if it comes from git.
        #: () -> String
        def label = [version, source[REVISION, 1]].compact.join("@")

        # A gem in the app's own repository is a part of its code.
        #: () -> bool
        def local? = source.start_with?("PATH")

        #: (LockedGem?) -> bool
        def accepts?(other)
          requirement = other && needs[other.name]
          requirement.nil? || requirement.satisfied_by?(Gem::Version.new(other&.version))
        end
      end
    end
  end
end
