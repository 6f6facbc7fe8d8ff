# frozen_string_literal: true

require "digest"
require_relative "models"

module RailgaugeProbe
  module Seeds
    # Makes an account for each simulated user, with a token if the app has an API.
    class Accounts
      TOKEN_COLUMNS = %w[api_token api_key auth_token authentication_token access_token token].freeze
      TOKEN_MODEL = /(Api|API|Access|Auth)(Token|Key)\z/

      def initialize(account, filler, summary)
        @account = account
        @filler = filler
        @summary = summary
      end

      def make(count)
        accounts = @filler.make_people((1..count).map { |number| "railgauge#{number}" })
        @filler.owners.accounts = accounts
        accounts.each.with_index(1) { |record, number| give_token(record, number) }
        token_models.each { |model| @filler.fill_tokens(model) }
      end

      private

      # One that the app has made stays.
      def give_token(record, number)
        blank = (TOKEN_COLUMNS & record.class.column_names).select { |column| record[column].blank? }
        token = Digest::SHA256.hexdigest("railgauge#{number}")[0, 20]
        record.update_columns(blank.to_h { |column| [column, token] }) if blank.any?
      end

      def token_models
        associations = [:has_many, :has_one].flat_map { |macro| Models.associations(@account.model, macro) }
        associations.reject(&:through_reflection?).map(&:klass).uniq.select { |model| model.name =~ TOKEN_MODEL }
      end
    end
  end
end
