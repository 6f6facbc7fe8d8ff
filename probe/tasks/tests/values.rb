module RailgaugeProbe
  module TestsTask
    # Tells what each value of a request stands for: a row, a password, a file, something to be written, or itself.
    # Anything but itself becomes an object with a "kind", which Onboarding::Tests::Part reads.
    class Values
      NEEDLESS = %w[authenticity_token utf8 _method].freeze
      PASSWORD = /pass(word|wd|phrase)(_confirmation|_challenge)?\z/i
      ID_KEY = /(\A|_)ids?\z/
      PROSE_COLUMN = /title|name|subject|body|content|description|text|comment|message|note/
      TOKEN_COLUMN = /token|key|secret/
      URL = %r{\Ahttps?://\S+/\S*\z}
      TOKEN = /\A\S{16,}\z/

      # The changes that values have been found to make.
      attr_reader :explained

      def initialize(exchange, effects, world)
        @exchange = exchange
        @effects = effects
        @world = world
        @snapshot = exchange.before
        @explained = []
      end

      def of(key, value)
        case value
        when Hash then fields(value.except(*NEEDLESS))
        when Array then value.map { |item| of(key, item) }
        when Exchange::Upload then upload(value)
        when nil, "" then value
        else password(key) || of_row(key, value.to_s) || written(key, value) || value
        end
      end

      # Nil if no row has it.
      def of_row(key, text)
        row, column = (by_id(key, text) if id?(key)) || by_text(key, text) || by_param(text)
        row && reference(row, column)
      end

      private

      def fields(hash)
        {"kind" => "fields", "fields" => hash.map { |key, value| [key, of(key, value)] }.to_h}
      end

      def upload(file)
        text = file.content && [file.content].pack("m0")
        {"kind" => "upload", "name" => file.name, "type" => file.type, "text" => text}
      end

      def password(key)
        {"kind" => "password"} if key =~ PASSWORD
      end

      def reference(row, column)
        {"kind" => "row", "label" => @world.label(row), "column" => column}
      end

      def id?(key)
        key =~ ID_KEY || @snapshot.tables.key?(key.pluralize)
      end

      # Ids repeat from table to table, so the name of the key comes first, and then what the request loaded.
      def by_id(key, text)
        named = tables_named_by(key).map { |name| @snapshot.find(name, text) }.compact
        loaded = loaded_rows.select { |row| row.id == text }.partition { |row| !row.table.account? }.flatten(1)
        row = (named & loaded).first || ((key == "id") ? loaded + named : named + loaded).first
        [row, row.table.key] if row
      end

      def tables_named_by(key)
        return [@exchange.controller.tr("/", "_"), File.basename(@exchange.controller)].map(&:pluralize) if key == "id"

        targets = @snapshot.tables.values.map { |table| table.target_of(key.singularize, {}) }
        targets.compact | [key.sub(ID_KEY, "").pluralize]
      end

      # Only unique values and secrets may be others once the rows are loaded.
      def by_text(key, text)
        return if text =~ /\A\d{1,5}\z/ && !id?(key)

        (loaded_rows + @snapshot.rows).each do |row|
          column = row.table.columns.keys.find { |each| holds?(row, each, text) }
          return [row, column] if column
        end
        nil
      end

      def holds?(row, column, text)
        table = row.table
        return false unless text == (table.encrypted?(column) ? row.read(column) : row.stored[column])

        column == table.key || table.unique_text?(column) || column =~ TOKEN_COLUMN || text =~ TOKEN
      end

      def by_param(text)
        return if text =~ /\A\d+\z/

        row, _record = @exchange.loaded.find { |_row, record| param_of(record) == text }
        [row, "to_param"] if row
      end

      def param_of(record)
        record.to_param
      rescue
        nil
      end

      def loaded_rows
        @exchange.loaded.map(&:first)
      end

      # A value that is sent again and again must be new each time, or the app would refuse it or have nothing to save.
      def written(key, value)
        change = @effects.changes.find { |each| source?(key, value, each.new, each.column) }
        return changed(change, value) if change

        @effects.inserted.each do |row|
          columns = row.table.columns.keys.select { |column| source?(key, value, row, column) }
          part = columns.map { |column| varied(row.table, column, value) }.compact.first
          return part if part
        end
        nil
      end

      def source?(key, value, row, column)
        stored = row.read(column).to_s
        return !stored.empty? if key == column
        return false unless value.is_a?(String) && value.size > 2

        stored.casecmp?(value) || (value.include?(" ") && stored.include?(value))
      end

      # Other actions may know the row by a unique value, so that stays as it is.
      def changed(change, value)
        table, column = change.old.table, change.column
        part = table.unique_text?(column) ? reference(change.old, column) : varied(table, column, value)
        part ||= either(change, value)
        @explained << change if part
        part
      end

      def either(change, value)
        old = change.old.read(change.column)
        return if change.old.table.reference?(change.column)

        {"kind" => "either", "choices" => [old, value]} if [String, Numeric, true, false].any? { |kind| kind === old }
      end

      def varied(table, column, value)
        return unless value.is_a?(String) && table.text?(column) && !table.model.defined_enums.key?(column)
        return if table.validators(column, :inclusion).any?

        part = {"text" => value, "room" => table.room(column)}
        return part.merge("kind" => "unique") if table.unique_text?(column) || value =~ URL

        prose = (value.include?(" ") || column =~ PROSE_COLUMN) && table.validators(column, :format).empty?
        part.merge("kind" => "prose") if prose
      end
    end
  end
end
