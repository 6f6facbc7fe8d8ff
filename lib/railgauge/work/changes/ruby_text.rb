# frozen_string_literal: true

require "ripper"

module Railgauge
  module Work
    module Changes
      # A file of Ruby, as its tokens show it.
      class RubyText
        # @rbs!
        #   type token = [[Integer, Integer], Symbol, String, Ripper::Lexer::State]

        COMMENTS = %i[on_comment on_embdoc_beg on_embdoc on_embdoc_end].freeze #: Array[Symbol]
        # Such a comment changes what the file does.
        MAGIC = /\A#\s*(?:-\*-.*)?(?:frozen.string.literal|shareable.constant.value|(?:en)?coding)\s*:/i #: Regexp
        # Ruby's tree has no place for these.
        BEFORE_STATEMENT = /\A[\s;(]*/ #: Regexp

        attr_reader :text #: String

        # @rbs @code: Array[String]?
        # @rbs @tokens: Array[token]?
        # @rbs @heredocs: Hash[Integer, [Integer, Integer]]?

        #: (String) -> void
        def initialize(text)
          @text = text
        end

        # Its lines without their comments.
        #: () -> Array[String]
        def code
          @code ||= tokens.each_with_object(text.lines(chomp: true)) do |((line, column), type, token, _), lines|
            next unless COMMENTS.include?(type) && !token.match?(MAGIC)

            lines[line - 1] = lines.fetch(line - 1, "").byteslice(0, column).to_s.scrub.rstrip
          end
        end

        # The line and the column that say which statement a line belongs to. Nil for what follows `__END__`.
        #: (Integer) -> [Integer, Integer]?
        def start_of(line)
          return if tokens.last&.then { |(last, _), type| type == :on___end__ && line >= last }

          heredocs[line] || [line, code.fetch(line - 1, "")[BEFORE_STATEMENT].to_s.size]
        end

        private

        # A heredoc's text lies outside its statement. By each of its lines, where it is opened.
        #: () -> Hash[Integer, [Integer, Integer]]
        def heredocs
          @heredocs ||= begin
            open = [] #: Array[[Integer, Integer]]
            openings = {} #: Hash[Integer, [Integer, Integer]]
            tokens.each do |position, type, _, _|
              open << position if type == :on_heredoc_beg
              opening = open.shift if type == :on_heredoc_end
              (opening[0] + 1..position[0]).each { |line| openings[line] ||= opening } if opening
            end
            openings
          end
        end

        #: () -> Array[token]
        def tokens = @tokens ||= lex

        # Code that this Ruby cannot read gives as many as it can.
        #: () -> Array[token]
        def lex
          Ripper.lex(text)
        rescue ArgumentError, EncodingError
          []
        end
      end
    end
  end
end
