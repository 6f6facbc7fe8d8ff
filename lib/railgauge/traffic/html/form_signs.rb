# frozen_string_literal: true

module Railgauge
  module Traffic
    module Html
      # Tells from a page's bytes whether the app has turned a form down, or wants a password.
      #
      # Most pages have none of the telling words, and are spared the reading of their tags. Those words are looked for
      # in a lower-case copy, which is many times faster than a pattern that ignores case.
      module FormSigns
        # The classes and ids that Rails, its scaffolds and Bootstrap give to a form's errors.
        ERROR_NAMES = [
          "field_with_errors", "error_explanation", "errorexplanation",
          "flash error", "flash_error", "flash-error", "is-invalid"
        ].freeze #: Array[String]
        PASSWORD_TYPE = /type\s*=\s*["']?password/ #: Regexp
        INPUTS = TagSearch.new(/input/) #: TagSearch
        ALL_TAGS = TagSearch.new(%r{[a-z][^\s/>]*}) #: TagSearch

        #: (String) -> bool
        def self.refused?(page)
          lower_page = page.downcase
          error_markup?(lower_page) || password_field?(lower_page)
        end

        #: (String) -> bool
        def self.asks_for_password?(page) = password_field?(page.downcase)

        #: (String) -> bool
        def self.password_field?(lower_page)
          return false unless PASSWORD_TYPE.match?(lower_page)

          field = INPUTS.find_in(lower_page) { |input| input["type"] == "password" }
          !field.nil?
        end

        #: (String) -> bool
        def self.error_markup?(lower_page)
          names = ERROR_NAMES.select { |name| lower_page.include?(name) }
          return false if names.empty?

          marked_tag = ALL_TAGS.find_in(lower_page) do |tag|
            names.any? { |name| marked?(tag, name) }
          end
          !marked_tag.nil?
        end

        #: (Tag, String) -> boolish
        def self.marked?(tag, name)
          return false unless tag.source.include?(name)

          tag["class"]&.include?(name) || tag["id"]&.include?(name)
        end
        private_class_method :password_field?, :error_markup?, :marked?
      end
    end
  end
end
