# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # An app's code as plain text, in which names are looked up. Indentation tells what a line belongs to.
      class AppText
        FILES = "{{app,lib,views}/**/,}*.{rb,ru,erb,haml,slim,jbuilder,builder}" #: String
        MOST_FILES = 10_000 #: Integer
        METHOD = /\A\s*(?:\w+\s+)*?(?:def\s+(?:self\.)?|scope\s+:)(\w+[?!]?)/ #: Regexp
        # As Sinatra and its like write one.
        ROUTE = %r{\A\s*(get|post|put|patch|delete)[\s(]+["'](/[^"']*)["']} #: Regexp

        # A line, and what it is part of.
        class Spot < Value
          attr_reader :file #: String
          attr_reader :text #: String
          attr_reader :method_name #: String?
          attr_reader :route #: String?
        end

        # @rbs @root: String
        # @rbs @texts: Hash[String, String] -- by path
        # @rbs @paths: Array[String]?

        #: (String) -> void
        def initialize(root)
          @root = root
          @texts = {}
        end

        #: (String, Integer) -> Spot
        def spot(file, line)
          heads = heads_above(read(file).lines.first(line))
          method_name = heads.filter_map { |head| head[METHOD, 1] }.first
          route = heads.filter_map { |head| ROUTE.match(head) }.map { |match| "#{match[1].to_s.upcase} #{match[2]}" }
          Spot.new(file:, text: heads.first.to_s, method_name:, route: route.first)
        end

        # The files that have this text.
        #: (String) -> Array[String]
        def files_with(word) = paths.select { |path| read(path).include?(word) }

        # The lines of a file that match, but for comments.
        #: (String, Regexp) -> Array[Spot]
        def spots_in(file, pattern)
          read(file).lines.each_with_index.filter_map do |text, index|
            spot(file, index + 1) if text.match?(pattern) && !text.match?(/\A\s*#/)
          end
        end

        #: (String) -> String
        def read(path)
          file = File.join(@root, path)
          @texts[path] ||= File.file?(file) ? System::Utf8.scrubbed(File.binread(file)) : ""
        end

        private

        #: () -> Array[String]
        def paths = @paths ||= Dir.glob(FILES, base: @root).first(MOST_FILES).map { |path| System::Utf8.labelled(path) }

        # The last line, and each above it that is indented less than the one before.
        #: (Array[String]) -> Array[String]
        def heads_above(lines)
          heads = [] #: Array[String]
          lines.grep(/\S/).reverse_each do |text|
            heads << text if heads.empty? || text.index(/\S/).to_i < heads.fetch(-1).index(/\S/).to_i
          end
          heads
        end
      end
    end
  end
end
