module RailgaugeProbe
  module TestRows
    # A table of the app, as its models and its database describe it.
    class Table
      # Their rows are the framework's own, or would set off work.
      SKIPPED = /\A(schema_migrations|ar_internal_metadata|sessions|solid_\w+|good_job\w*|delayed_jobs|que_\w+)\z/
      PASSWORD_COLUMN = /\A(password_(digest|hash)|(encrypted|hashed|crypted)_password)\z/
      TEXT_TYPES = [:string, :text, :citext].freeze
      TIME_TYPES = [:datetime, :timestamp, :timestamptz].freeze

      attr_reader :name, :model

      # By name.
      def self.all
        load_models
        models = ::ActiveRecord::Base.descendants.select { |model| stored?(model) }
        models.group_by(&:table_name).sort.map { |name, sharing| [name, new(name, sharing)] }.to_h
      end

      # Loading the whole app would take longer, and need more to be right.
      def self.load_models
        ::Rails.application.config.paths["app/models"].existent.each do |folder|
          Dir.glob("#{folder}/**/*.rb").sort.each { |file| load_model(file[folder.size + 1..-4]) }
        end
        %w[ActiveStorage::Blob ActiveStorage::Attachment ActionText::RichText].each { |name| load_model(name) }
      end

      def self.load_model(path)
        path.camelize.safe_constantize
      rescue StandardError, ScriptError
        nil
      end

      def self.stored?(model)
        return false if model.abstract_class? || model.name.nil? || model.table_name =~ SKIPPED

        model.connection.table_exists?(model.table_name)
      rescue ::ActiveRecord::ActiveRecordError
        false
      end

      def initialize(name, models)
        @name = name
        @models = models
        @model = models.min_by { |each| [(each == each.base_class) ? 0 : 1, each.name.size, each.name] }
      end

      def connection
        model.connection
      end

      def singular
        name.split(".").last.singularize.gsub(/\W/, "_")
      end

      # By name, without those that the database computes.
      def columns
        @columns ||= connection.columns(name).reject { |column| column.try(:virtual?) }.index_by(&:name)
      end

      # Nil unless one column is the primary key. A model may go by another.
      def key
        (@keys ||= [connection.primary_key(name)] & columns.keys).first
      end

      def account?
        columns.keys.any? { |column| column =~ PASSWORD_COLUMN }
      end

      def text?(column)
        TEXT_TYPES.include?(columns.fetch(column).type)
      end

      def time?(column)
        TIME_TYPES.include?(columns.fetch(column).type)
      end

      def encrypted?(column)
        model.try(:encrypted_attributes).to_a.include?(column.to_sym)
      end

      # Lists of columns whose values no two rows share, by an index or by a validation.
      def unique_keys
        @unique_keys ||= (indexed_keys + validated_keys).map(&:sort).uniq.select { |key| (key - columns.keys).empty? }
      end

      def unique_text?(column)
        text?(column) && !type_columns.value?(column) && unique_keys.any? { |key| key.include?(column) }
      end

      # The most characters that a column takes, or nil.
      def room(column)
        lengths = validators(column, :length).map { |validator| validator.options[:maximum] }
        (lengths + [columns.fetch(column).limit]).grep(Integer).min
      end

      def validators(column, *kinds)
        @models.flat_map { |each| each.validators_on(column) }.select { |validator| kinds.include?(validator.kind) }
      end

      # The name of the table that a column of this row leads to, or a guess that may name none.
      def target_of(column, values)
        type = type_columns[column]
        return values[type].to_s.safe_constantize.try(:table_name) if type

        targets[column]
      end

      def reference?(column)
        type_columns.key?(column) || targets.key?(column)
      end

      # By the column of each polymorphic reference, the column of its type.
      def type_columns
        @type_columns ||= parents.select(&:polymorphic?).map { |each| [each.foreign_key.to_s, each.foreign_type] }.to_h
      end

      private

      def parents
        @models.flat_map { |each| each.reflect_on_all_associations(:belongs_to) }
      end

      def targets
        @targets ||= begin
          by_name = columns.keys.grep(/._id\z/).map { |column| [column, column.chomp("_id").pluralize] }
          guessed = by_name.select { |_column, table| connection.table_exists?(table) }
          constrained = connection.foreign_keys(name).map { |key| [key.column, key.to_table] }
          (guessed + constrained + parents.reject(&:polymorphic?).map { |parent| target_pair(parent) }.compact).to_h
        end
      end

      def target_pair(parent)
        [parent.foreign_key.to_s, parent.klass.table_name]
      rescue NameError, ArgumentError
        nil
      end

      # A partial index may allow many rows for one parent. One on an expression, such as lower(email), has its text in
      # place of a list.
      def indexed_keys
        connection.indexes(name).select(&:unique).map do |index|
          key = index.columns.is_a?(String) ? index.columns.scan(/\w+/) & columns.keys : index.columns
          key if key.any? && (index.where.nil? || (key & columns.keys).any? { |column| text?(column) })
        end.compact
      end

      def validated_keys
        @models.flat_map(&:validators).select { |validator| validator.kind == :uniqueness }.flat_map do |validator|
          validator.attributes.map do |attribute|
            [attribute, *validator.options[:scope]].map { |part| columns.key?(part.to_s) ? part.to_s : "#{part}_id" }
          end
        end
      end
    end
  end
end
