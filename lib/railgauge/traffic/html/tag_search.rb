# frozen_string_literal: true

require "strscan"

module Railgauge
  module Traffic
    module Html
      # Finds a page's start tags of some names, and passes over what only looks like one in a comment or a script.
      #
      # It jumps from one such tag to the next, where a parser would build the whole tree. For the CSRF token of a 54 KB
      # page, Nokolexbor takes 16 times the CPU and Nokogiri over 130 times (bench/client_libraries.rb).
      class TagSearch
        # How the parts of a page that hold only text start and end. A comment's dashes may serve both, as in `<!-->`.
        TEXT_START = /!(?=--)|(?i:script|style|textarea)#{Syntax::NAME_END}/ #: Regexp
        TEXT_ENDS = {
          "<!" => /--!?>/,
          "<script" => %r{</(?i:script)},
          "<style" => %r{</(?i:style)},
          "<textarea" => %r{</(?i:textarea)}
        }.freeze #: Hash[String, Regexp]

        # @rbs @tag_or_text: Regexp

        # The pattern is for the names of the tags to find.
        #: (Regexp) -> void
        def initialize(names)
          tag = /#{names}#{Syntax::NAME_END}#{Syntax::ATTRIBUTES}(?<closed>>)?/
          @tag_or_text = %r{<(?!/)(?:#{TEXT_START}|#{tag})}
        end

        # The page is bytes, which can be searched without checking their encoding.
        # Whatever is never closed runs to the page's end, so no byte is read twice.
        #: (String) { (Tag) -> void } -> void
        def each_in(page)
          scanner = StringScanner.new(page)
          while scanner.skip_until(@tag_or_text)
            source = scanner.matched.to_s
            if scanner[:closed]
              yield Tag.new(source)
            else
              text_end = TEXT_ENDS[source.downcase]
              break unless text_end && scanner.skip_until(text_end)
            end
          end
        end

        # The first tag that the block accepts. The rest of the page is never read.
        #: (String) { (Tag) -> boolish } -> Tag?
        def find_in(page)
          each_in(page) { |tag| return tag if yield(tag) }
          nil
        end
      end
    end
  end
end
