module RailgaugeProbe
  module TestsTask
    # Finds who was signed in when a controller had answered, however the test brought that about.
    class Account
      ID_KEY = /user|account|member|admin|person|\Au(id)?\z/
      SHORTEST_TOKEN = 12

      def initialize(controller, snapshot)
        @controller = controller
        @snapshot = snapshot
        @tables = snapshot.tables.values.select(&:account?)
      end

      # Nil for a visitor.
      def row
        record = named_records.find { |each| each.is_a?(::ActiveRecord::Base) && !each.try(:anonymous?) }
        record ? @snapshot.row_of(record) : row_in_session
      end

      private

      def named_records
        return [] if @snapshot.tables.empty?

        readers = ["current_user", *@tables.map { |table| "current_#{table.singular}" }].uniq
        asked = readers.map { |reader| ask(@controller, reader) }
        current = "Current".safe_constantize
        of_models = @tables.map { |table| ask(table.model, :current) }
        asked + [ask(current, :user), ask(ask(current, :session), :user)] + of_models
      end

      def ask(receiver, name)
        catch(:warden) { receiver.send(name) } if receiver.respond_to?(name, true)
      rescue
        nil
      end

      def row_in_session
        session = ask(@controller.request, :session).to_hash
        accounts = @tables.flat_map { |table| @snapshot.rows_of(table.name) }
        accounts.find { |account| session.any? { |key, value| names?(account, key.to_s, value.to_s) } }
      rescue NoMethodError
        nil # An API has no session.
      end

      def names?(account, key, value)
        return true if key =~ ID_KEY && account.id == value

        value.size >= SHORTEST_TOKEN && account.stored.any? { |column, own| own == value && column =~ /token|key/ }
      end
    end
  end
end
