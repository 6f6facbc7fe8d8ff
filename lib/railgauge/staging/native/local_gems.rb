# frozen_string_literal: true

module Railgauge
  module Staging
    module Native
      # The gems that a variant loads straight from their sources: the workload's own, and the Gemfile's path gems.
      class LocalGems
        PATH_SOURCE = /^PATH\r?\n  remote: (?<folder>[^\r\n]+)(?<rest>.*?)(?=^\S|\z)/m #: Regexp
        GLOB = /^  glob: ([^\r\n]+)/ #: Regexp
        LOCKED_GEM = /^ {4}(\S+) \(/ #: Regexp
        USUAL_GLOB = "{,*,*/*}.gemspec" #: String

        # @rbs @slot: Slot

        #: (Slot) -> void
        def initialize(slot)
          @slot = slot
        end

        # The gemspecs that may have native extensions.
        #: () -> Array[String]
        def with_extensions
          gemspecs = of_bundle | Gemspecs.nearest(@slot.workload, from: @slot.root)
          gemspecs.select { |gemspec| Gemspecs.extensions?(gemspec) }
        end

        # The gemspecs of the path gems.
        #: () -> Array[String]
        def of_bundle
          gemfile = @slot.gems.env["BUNDLE_GEMFILE"]
          return [] unless gemfile

          System::Utf8.scrubbed(@slot.gems.lock.to_s).scan(PATH_SOURCE).flat_map do |source|
            folder, rest = Array(source).map(&:to_s)
            gemspecs_of_source(File.expand_path(folder.to_s, File.dirname(gemfile)), rest.to_s)
          end
        end

        private

        #: (String, String) -> Array[String]
        def gemspecs_of_source(folder, lock_text)
          candidates = Gemspecs.matching(folder, lock_text[GLOB, 1] || USUAL_GLOB)
          names = lock_text.scan(LOCKED_GEM).flatten.compact & @slot.gems.versions.keys
          names.filter_map do |name|
            named_so = candidates.find { |file| File.basename(file, ".gemspec") == name }
            naming = /(name\s*=|\.new)[\s(]*["']#{Regexp.escape(name)}["']/
            named_so || candidates.find { |file| File.binread(file).match?(naming) }
          end
        end
      end
    end
  end
end
