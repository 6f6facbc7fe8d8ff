# frozen_string_literal: true

require "strscan"

module Railgauge
  module Traffic
    module Html
      # One start tag, whose attributes are read only when they are asked for.
      class Tag
        OPENING = %r{<[^\s/>]+} #: Regexp
        ATTRIBUTE = %r{([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?} #: Regexp

        # The bytes from `<` to `>`.
        attr_reader :source #: String

        #: (String) -> void
        def initialize(source)
          @source = source
        end

        # In lower case.
        #: () -> String
        def name = source[OPENING].to_s.delete_prefix("<").downcase

        # The attribute's value as UTF-8 text, with its entities decoded. Of two with one name, the first counts.
        #: (String) -> String?
        def [](attribute_name)
          scanner = StringScanner.new(source)
          scanner.skip(OPENING)
          while scanner.skip_until(ATTRIBUTE)
            next unless attribute_name.casecmp(scanner[1]) == 0

            value = scanner[2] || scanner[3] || scanner[4] || ""
            return Entities.decode(System::Utf8.scrubbed(value))
          end
        end
      end
    end
  end
end
