# frozen_string_literal: true

module RailgaugeProbe
  module RoutesTask
    # The account that the seeds have made for the first user.
    class Account
      LOGINS = {
        "railgauge1@example.com" => %w[email email_address],
        "railgauge1" => %w[username login handle nickname user_name]
      }.freeze
      PASSWORD = /password/
      TOKEN = /\A((api|auth|authentication|access|bearer)_(token|key)|token)\z/
      TOKEN_MODEL = /(Api|Access|Auth|Bearer)(Token|Key)\z/i
      TOKEN_IN_MODEL = Regexp.union(TOKEN, /\A(key|value|secret)\z/)

      # Other tables, such as one of invitations, may hold the same address.
      def self.among(models)
        accounts = models.map { |model| of(model) }.compact
        accounts.find { |account| account.model.column_names.any? { |name| name =~ PASSWORD } } || accounts.first
      end

      def self.of(model)
        logins = LOGINS.flat_map { |value, names| (names & model.column_names).product([value]) }
        held = logins.select { |column, value| model.exists?(column => value) }
        new(model.find_by([held.first].to_h), held.map(&:first)) if held.any?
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
