# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # The model that people sign in as, and the values that the simulated users' accounts have.
    class Account
      PASSWORD = "Railgauge-sample-1"
      DIGESTS = %w[password_digest encrypted_password hashed_password crypted_password password_hash].freeze
      LOGINS = %w[username user_name login handle nickname screen_name].freeze
      EMAILS = %w[email email_address mail].freeze
      # The likeliest first.
      USUAL_NAMES = %w[User Account Member Person Customer].freeze
      # Where users are of several kinds, these are the many, and the plain one may have no rights.
      ORDINARY_KINDS = %w[Member Customer Client Student Learner Patient Buyer Subscriber Employee Volunteer].freeze

      attr_reader :model

      # Nil if the app has none. A plain User may sign in by a token, or through another service.
      def self.among(models)
        candidates = models.all.map { |model| new(model) }.select { |account| account.login_fields.any? }
        with_password = candidates.select(&:password?)
        general = with_password.min_by(&:rank) || candidates.find { |account| account.model.name == "User" }
        general && (candidates.find { |account| account.ordinary_kind_of?(general.model) } || general)
      end

      def initialize(model)
        @model = model
      end

      def ordinary_kind_of?(general)
        model < general && !model.descends_from_active_record? && ORDINARY_KINDS.include?(model.name.demodulize)
      end

      def password?
        (DIGESTS & model.column_names).any? && model.method_defined?(:password=)
      end

      def login_fields
        @login_fields ||= begin
          fields = (devise_keys | LOGINS | EMAILS).select { |field| writable?(field) }
          (fields.empty? && password?) ? ["name"] & model.column_names : fields
        end
      end

      def rank
        name = model.name.demodulize
        [model.name.include?("Admin") ? 1 : 0, devise? ? 0 : 1, USUAL_NAMES.index(name) || USUAL_NAMES.size,
          model.ancestors.size]
      end

      # `name` is such as "railgauge1".
      def values_for(name)
        values = login_fields.to_h { |field| [field, field.include?("mail") ? "#{name}@example.com" : name] }
        return values unless password?

        %w[password password_confirmation].each { |field| values[field] = PASSWORD if writable?(field) }
        values
      end

      def find(name)
        stored = values_for(name).slice(*model.column_names).except("password").first(1).to_h
        model.unscoped.find_by(stored) if stored.any?
      end

      # For a login that is encrypted, or kept in another table.
      def find_among(records, name)
        field, value = values_for(name).first
        records.find { |record| record.try(field) == value }
      end

      private

      def devise?
        model.respond_to?(:authentication_keys)
      end

      # They may be a Hash, which says of each key whether it is needed.
      def devise_keys
        return [] unless devise?

        keys = model.authentication_keys
        (keys.is_a?(Hash) ? keys.keys : Array(keys)).map(&:to_s).grep_v(/_id\z/)
      end

      def writable?(field)
        return false if model.reflect_on_association(field)

        model.column_names.include?(field) || model.method_defined?("#{field}=")
      end
    end
  end
end
