# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Databases
      # Production's file is used if it is there, since it is copied with the app.
      class Sqlite
        #: () -> nil
        def port = nil

        #: (Entry) -> String?
        def url_for(entry)
          own, other = [entry.production, entry.development].map { |settings| settings&.database }
          return if file?(own, entry)
          return "sqlite3:#{other}" if file?(other, entry)

          "sqlite3:storage/production_#{entry.name}.sqlite3" unless own
        end

        private

        #: (String?, Entry) -> bool
        def file?(path, entry) = !path.nil? && File.file?(File.expand_path(path, entry.root))
      end
    end
  end
end
