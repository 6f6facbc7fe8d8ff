# frozen_string_literal: true

module Railgauge
  module Traffic
    # The little of HTML that the client reads: a tag's attributes, and the entities that templates write.
    module Markup
      ATTRIBUTE = /([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/ #: Regexp
      ENTITIES = {"&amp;" => "&", "&lt;" => "<", "&gt;" => ">", "&quot;" => '"', "&apos;" => "'", "&nbsp;" => " "}.freeze #: Hash[String, String]

      #: (String) -> Hash[String, String]
      def self.attributes(tag)
        found = {} #: Hash[String, String]
        tag.scan(ATTRIBUTE) { |parts| found[parts[0].to_s.downcase] ||= unescape("#{parts[1]}#{parts[2]}#{parts[3]}") }
        found
      end

      # Numbered entities are read only within ASCII, so that the text's encoding does not matter.
      #: (String) -> String
      def self.unescape(text)
        text.gsub(/&(?:[a-z]+|#\d{1,3}|#x\h{1,2});/i) do |entity|
          code = entity.match?(/\A&#x/i) ? entity[3..].to_s.hex : entity[2..].to_i
          ENTITIES[entity] || (code.between?(32, 126) ? code.chr : entity)
        end
      end
    end
  end
end
