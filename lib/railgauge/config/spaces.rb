# frozen_string_literal: true

module Railgauge
  module Config
    # Text that is pasted from a web page or a document has spaces that look plain, and some that cannot be seen.
    module Spaces
      # Such as the no-break space.
      ODD = /[\p{Zs}&&[^ ]]/ #: Regexp
      INVISIBLE = /[\u200B\u2060\uFEFF]/ #: Regexp

      # The text as it looks.
      #: (String) -> String
      def self.plain(text) = text.gsub(INVISIBLE, "").gsub(ODD, " ")
    end
  end
end
