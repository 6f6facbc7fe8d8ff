# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # A Gemfile.lock, as text that can be mixed with another's. Bundler's own parser cannot write one without
      # resolving it.
      class LockFile < Value
        SOURCE = /\A(?:GIT|PATH|PLUGIN SOURCE|GEM)\n.*?^ {2}specs:\n/m #: Regexp
        # Those with a line for each gem.
        LISTS = %w[DEPENDENCIES CHECKSUMS].freeze #: Array[String]
        NAME = /[^\s!]+/ #: Regexp

        attr_reader :gems #: Hash[String, LockedGem]
        # The lines of all sections but the sources, by title.
        attr_reader :sections #: Hash[String, Array[String]]

        #: (String) -> LockFile
        def self.parse(text)
          lines = System::Utf8.scrubbed(text).delete_prefix("\uFEFF").lines.map { |line| "#{line.rstrip}\n" }
          sections = (lines - ["\n"]).slice_before(/\A\S/).map(&:join)
          of_sources, others = sections.partition { |section| section.match?(SOURCE) }
          new(
            gems: of_sources.flat_map { |section| gems_in(section) }.to_h { |gem| [gem.name, gem] },
            sections: others.to_h { |section| [section.lines.fetch(0).chomp, section.lines.drop(1)] }
          )
        end

        #: (String) -> Array[LockedGem]
        def self.gems_in(section)
          source = section[SOURCE].to_s
          builds = section.delete_prefix(source).lines.slice_before(/\A {4}\S/)
          builds.group_by { |lines| lines.fetch(0)[NAME].to_s }.map do |name, own|
            LockedGem.of(name, source:, lines: own.flatten)
          end
        end
        private_class_method :gems_in

        # The gems that the Gemfile names.
        #: () -> Array[String]
        def wanted = sections["DEPENDENCIES"].to_a.map { |line| line[NAME].to_s }

        # With the gems of these names as the other has them, and without those that nothing needs any more.
        #: (Array[String], from: LockFile) -> LockFile
        def taking(names, from:)
          lists = sections.slice(*LISTS).to_h do |title, lines|
            kept = lines.reject { |line| names.include?(line[NAME].to_s) }
            taken = from.sections[title].to_a.select { |line| names.include?(line[NAME].to_s) }
            [title, (kept + taken).sort_by { |line| line[NAME].to_s }]
          end
          with(gems: gems.except(*names).merge(from.gems.slice(*names)), sections: sections.merge(lists)).pruned
        end

        #: () -> String
        def to_s
          by_source = gems.values.sort_by(&:name).group_by(&:source)
          ordered = by_source.sort_by { |source, _own| [source.start_with?("GEM") ? 1 : 0, source] }
          of_sources = ordered.map { |source, own| source + own.flat_map(&:lines).join }
          (of_sources + sections.map { |title, lines| "#{title}\n#{lines.join}" }).join("\n")
        end

        protected

        #: () -> LockFile
        def pruned
          needed = wanted
          needed.each { |name| needed.concat(gems[name]&.needs.to_h.keys - needed) }
          unneeded = gems.keys - needed
          lists = sections.slice(*LISTS).transform_values do |lines|
            lines.reject { |line| unneeded.include?(line[NAME].to_s) }
          end
          with(gems: gems.except(*unneeded), sections: sections.merge(lists))
        end
      end
    end
  end
end
