# frozen_string_literal: true

require_relative "../seeds/account"
require_relative "../seeds/models"

module RailgaugeProbe
  module RoutesTask
    # The account that the seeds have made for the first user.
    class Account
      TOKEN = /\A((api|auth|authentication|access|bearer)_(token|key)|token)\z/
      TOKEN_MODEL = /(Api|Access|Auth|Bearer)(Token|Key)\z/i
      TOKEN_IN_MODEL = Regexp.union(TOKEN, /\A(key|value|secret)\z/)

      def self.find
        kind = Seeds::Account.among(Seeds::Models.new) if defined?(ActiveRecord::Base)
        row = kind && kind.find("railgauge1")
        new(row, kind.login_fields & row.class.column_names) if row
      end

      def initialize(row, logins)
        @row = row
        @logins = logins
      end

      def model
        @row.class
      end

      def report
        {"model" => model.name, "logins" => @logins, "token" => own_token || token_in_other_model}
      end

      private

      # These two give Ruby that reads the token from an account.
      def own_token
        column_with(@row, TOKEN)
      end

      def token_in_other_model
        paths = [:has_one, :has_many].flat_map do |kind|
          names = Model.associations(model, kind).select { |_, target| target.name =~ TOKEN_MODEL }.keys
          names.map { |name| token_through(name, kind == :has_many) }
        end
        paths.compact.first
      end

      def token_through(association, many)
        holder = @row.public_send(association)
        holder = holder.first if many
        column = holder && column_with(holder, TOKEN_IN_MODEL)
        [association, ("first" if many), column].compact.join(".") if column
      end

      def column_with(row, pattern)
        row.class.column_names.grep(pattern).find { |column| row[column].present? }
      end
    end
  end
end
