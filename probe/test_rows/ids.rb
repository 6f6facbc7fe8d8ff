module RailgaugeProbe
  module TestRows
    # The ids that the tests' rows were given in this copy of the database. The file stays with the copy of the app.
    module Ids
      FILE = "railgauge/.test_row_ids"

      # By label: the name of the model, its key, and an id for each user or one for all.
      def self.write(places)
        File.binwrite(FILE, Marshal.dump(places))
      end

      def self.read
        unless File.file?(FILE)
          raise ArgumentError, "the tests' rows were not loaded: railgauge/seeds.rb needs `data.load_test_rows`"
        end

        @places ||= Marshal.load(File.binread(FILE))
      end

      # A column of a user's own copy of the row, in a list. That is empty if the row could not be loaded.
      def self.values(label, column, user)
        model, key, ids = read[label.to_s]
        id = ids && ids[(user - 1) % ids.size]
        return [] unless id && key

        record = Object.const_get(model).unscoped.find_by!(key => id)
        [(column.to_s == "to_param") ? record.to_param : record.attributes.fetch(column.to_s)]
      end
    end
  end
end
