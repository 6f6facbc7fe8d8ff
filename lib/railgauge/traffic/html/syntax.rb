# frozen_string_literal: true

module Railgauge
  module Traffic
    module Html
      # The pieces that a tag is made of. A quote that is never closed runs to the page's end.
      module Syntax
        NAME_END = %r{(?=[\s/>])} #: Regexp
        # A quoted value may hold a `>`, as in `data-action="click->menu#open"`.
        VALUE = /"[^"]*"?|'[^']*'?|[^\s>]*/ #: Regexp
        # All between a tag's name and its `>`.
        ATTRIBUTES = /(?>[^>=]*(?:=\s*#{VALUE}[^>=]*)*)/ #: Regexp
      end
    end
  end
end
