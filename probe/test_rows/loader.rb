require "time"
require "yaml"
%w[table cells placement ids].each { |part| require_relative part }

module RailgaugeProbe
  module TestRows
    # Adds the rows of railgauge/test_rows.yml to a database that may have rows of its own, and a later schema. Each
    # simulated user gets its own accounts, and its own of every row that leads to one.
    class Loader
      FILE = "railgauge/test_rows.yml"

      Row = Struct.new(:table, :entries) do
        # By column, the label of another row.
        def references
          pairs = entries.select { |column, entry| entry.is_a?(Hash) && entry["row"] && table.columns.key?(column) }
          pairs.transform_values { |entry| entry["row"] }
        end
      end

      def initialize(users, password:)
        @users = users
        @password = password
        @document = YAML.safe_load(File.read(FILE, mode: "r:BOM|UTF-8"), permitted_classes: [Date, Time])
        # The seeds stop the clock that Time reads.
        now = Process.clock_gettime(Process::CLOCK_REALTIME)
        @cells = Cells.new(now - Time.parse(@document.fetch("recorded_at").to_s).to_f)
        @placements = Hash.new { |placements, table| placements[table] = Placement.new(table) }
        @problems = {}
        @ids = {}
        @circular = []
      end

      # By table, why rows of it were left out.
      def call
        @rows = rows_in(Table.all)
        @personal = personal_labels
        ::ActiveRecord::Base.transaction do
          (1..@users).each { |user| @rows.each_key { |label| id_of(label, user) } }
          @circular.each(&:call)
        end
        @placements.each_value(&:finish)
        accounts.each { |label| set_password(label) }
        Ids.write(@rows.map { |label, row| [label, [row.table.model.name, row.table.key, ids_of(label)]] }.to_h)
        @problems
      end

      private

      def rows_in(tables)
        @document.fetch("tables").each_with_object({}) do |(name, labelled), rows|
          next @problems[name] = "no model has this table any more" unless tables.key?(name)

          labelled.each { |label, entries| rows[label] = Row.new(tables[name], entries.to_h) }
        end
      end

      def accounts
        @document.fetch("accounts") & @rows.keys
      end

      def personal_labels
        children = Hash.new { |hash, label| hash[label] = [] }
        @rows.each { |label, row| row.references.each_value { |parent| children[parent] << label } }
        found = {}
        waiting = accounts
        while (label = waiting.pop)
          waiting.concat(children[label]) unless found[label]
          found[label] = true
        end
        found
      end

      def ids_of(label)
        (1..(@personal[label] ? @users : 1)).map { |user| id_of(label, user) }
      end

      # Its parents go in first. Nil if it could not be added, and :waiting if it is one of its own ancestors.
      def id_of(label, user)
        return unless @rows.key?(label)

        copy = [label, @personal[label] ? user : 1]
        return @ids[copy] if @ids.key?(copy)

        @ids[copy] = :waiting
        @ids[copy] = add(*copy)
      end

      def add(label, user)
        row = @rows[label]
        parents = row.references.transform_values { |parent| id_of(parent, user) }
        later = parents.select { |_column, id| id == :waiting }.keys
        values = @cells.of(row.table, row.entries, seed: "#{label}/#{user}", parents: parents.except(*later))
        placement = @placements[row.table]
        id = placement.add(values, shared: !@personal[label])
        later.each { |column| @circular << -> { placement.set(id, column => id_of(row.references[column], user)) } }
        id
      rescue ::ActiveRecord::StatementInvalid, ::ActiveModel::RangeError => error
        @problems[row.table.name] ||= error.message.lines.first.strip
        nil
      end

      # A digest takes long to make, so all users share the first one's.
      def set_password(label)
        table = @rows[label].table
        first, *others = ids_of(label).compact
        account = table.model.unscoped.find_by!(table.key => first)
        return unless account.respond_to?(:password=)

        account.password = @password
        account.save!(validate: false)
        secrets = account.attributes.slice(*table.columns.keys.grep(/salt|#{Table::PASSWORD_COLUMN}/o))
        table.model.unscoped.where(table.key => others).update_all(secrets) if secrets.any?
      rescue => error
        @problems[table.name] ||= "the password of #{label} could not be set: #{error.message}"
      end
    end
  end
end
