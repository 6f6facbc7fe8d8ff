# frozen_string_literal: true

module Railgauge
  module Traffic
    module Html
      # The words that a reader of a page would see. Markup that is never closed runs to the page's end.
      module VisibleText
        # A doctype, or any other `<!`, `<?` or `</` that starts no tag, is passed over like a comment.
        COMMENT = %r{<!--(?:-?>|.*?(?:--!?>|\z))|<(?:[!?]|/(?![a-zA-Z]))[^>]*>?}m #: Regexp
        UNSEEN_START = %r{<(?<name>script|style|textarea|svg)#{Syntax::NAME_END}#{Syntax::ATTRIBUTES}(?<!/)>}i #: Regexp
        UNSEEN_ELEMENT = %r{#{UNSEEN_START}.*?(?:</\k<name>#{Syntax::NAME_END}[^>]*>?|\z)}mi #: Regexp
        TAG = %r{</?[a-zA-Z][^\s/>]*#{Syntax::ATTRIBUTES}>?} #: Regexp
        MARKUP = Regexp.union(COMMENT, UNSEEN_ELEMENT, TAG) #: Regexp

        # The page must be UTF-8.
        #: (String) -> String
        def self.of(page) = Entities.decode(page.gsub(MARKUP, " "))
      end
    end
  end
end
