# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # A template, which reaches Ruby only as what its library makes of it.
      class TemplateText
        # By the ending of a file's name. Rails reads a template's locals from a comment.
        COMMENTS = {
          ".erb" => /<%#(?!\s*locals:).*?%>|<%-?[ \t]+#[^\n]*?%>/m,
          ".haml" => /^([ \t]*)-#(?!\s*locals:).*(?:\n\1[ \t]+.*)*/,
          ".slim" => %r{^([ \t]*)/(?![!\[]|#\s*locals:).*(?:\n\1[ \t]+.*)*},
          ".jbuilder" => /^[ \t]*#(?!\{|\s*locals:).*/,
          ".builder" => /^[ \t]*#(?!\{|\s*locals:).*/
        }.freeze #: Hash[String, Regexp]

        attr_reader :text #: String
        # Its lines without their comments.
        attr_reader :code #: Array[String]

        #: (String, ending: String) -> void
        def initialize(text, ending:)
          @text = text
          @code = text.gsub(COMMENTS.fetch(ending)) { |comment| comment.delete("^\n") }.lines(chomp: true)
        end
      end
    end
  end
end
