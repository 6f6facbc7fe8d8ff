# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Keeps those parts of a logged query that change a page's work and can say nothing of a person.
      module Query
        PAGING = /\A(?:page|per|per_page|page_size|limit|offset|page\[(?:number|size|limit|offset)\])\z/ #: Regexp
        SMALL_NUMBER = /\A\d{1,3}\z/ #: Regexp
        CHOICE = /\A(?:sort|sort_by|order|order_by|dir|direction|status|state|filter|scope|tab|view|what)\z/ #: Regexp
        # No other word is known not to be somebody's own.
        COMMON_WORDS = %w[
          asc desc id name title date price position priority score relevance created created_at updated updated_at
          new newest oldest latest recent top hot popular all open closed active archived pending draft published unread
          list grid stories comments posts
        ].freeze #: Array[String]
        SEARCH = /\A(?:q|query|search|term|keywords?)\z/ #: Regexp
        # Stands for what was searched for.
        ANY_WORD = "sample" #: String
        MOST_PAIRS = 30 #: Integer

        #: (String) -> Hash[String, String]
        def self.harmless(query)
          kept = {} #: Hash[String, String]
          query.split("&", MOST_PAIRS + 1).first(MOST_PAIRS).each do |pair|
            escaped_name, _sign, value = pair.partition("=")
            name = escaped_name.gsub(/%5B/i, "[").gsub(/%5D/i, "]")
            stand_in = stand_in_for(name, value)
            kept[-System::Utf8.labelled(name)] = -System::Utf8.labelled(stand_in) if stand_in
          end
          kept
        end

        #: (String, String) -> String?
        def self.stand_in_for(name, value)
          case name
          when PAGING then value if value.match?(SMALL_NUMBER)
          when CHOICE then value if COMMON_WORDS.include?(value)
          when SEARCH then ANY_WORD unless value.empty?
          end
        end
        private_class_method :stand_in_for
      end
    end
  end
end
