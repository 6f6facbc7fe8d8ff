# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # What the names of tables and columns mean in a Rails app.
    module Names
      VERSIONS = /(\A|\.)(schema_migrations|schema_info|ar_internal_metadata|data_migrations)\z/
      # Queues and caches, and the rows that stand for stored files.
      MACHINERY = /
        (\A|\.)(solid_(queue|cache|cable)_|good_job|delayed_jobs\z|que_|queue_classic_|action_mailbox_|
        active_storage_(blobs|variant_records)\z)
      /x
      # Tables that list the kinds of a thing, and are as short in production as anywhere.
      LOOKUPS = /
        (\A|[_.])(categories|tags|statuses|states|types|kinds|roles|countries|currencies|languages|locales|plans|
        priorities|trackers|enumerations|settings)\z
      /x
      # Rows that are a part of another row.
      PARTS = /\A(action_text_rich_texts|active_storage_attachments|friendly_id_slugs)\z/
      # Columns by which an app finds one row.
      IDENTIFIERS = /
        (\A|_)(slug|permalink|handle|login|username|email|email_address|token|uuid|guid|uid|identifier|sku|id|key)\z
      /x
      KINDS = /(\A|_)(type|kind|status|state|role|locale)(_id)?\z/
      OWN_ROWS = %w[parent root].freeze
      IRREGULAR = {/person\z/ => "people", /child\z/ => "children", /fe?\z/ => "ves", /y\z/ => "ies"}.freeze

      # The names that a table of such things may have.
      def self.tables_for(word)
        irregular = IRREGULAR.map { |ending, plural| word.sub(ending, plural) }
        irregular - [word] + ["#{word}s", "#{word}es", word]
      end

      # For `banned_by_user`, also those for `by_user` and `user`.
      def self.tables_ending(word)
        words = word.split("_")
        (0...words.size).flat_map { |start| tables_for(words.drop(start).join("_")) }
      end

      def self.underscore(class_name)
        class_name.gsub("::", "_").gsub(/(?<=[a-z\d])(?=[A-Z])/, "_").downcase
      end
    end
  end
end
