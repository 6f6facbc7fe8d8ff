# frozen_string_literal: true

require "json"

module Railgauge
  module Library
    # The budgets of one Ruby version, by name.
    class BudgetFile
      FORMAT = 1 #: Integer
      FOLDER = "railgauge/budgets" #: String

      attr_reader :path #: String

      #: (?String) -> void
      def initialize(path = File.join(ENV.fetch("RAILGAUGE_BUDGETS", FOLDER), "#{RUBY_ENGINE}-#{RUBY_ENGINE_VERSION[/\d+\.\d+/]}.json"))
        @path = File.expand_path(path)
      end

      #: (String) -> Hash[Symbol, Integer]?
      def [](name) = all[name]&.transform_keys(&:to_sym)

      # Tests may run in several processes at once.
      #: (String, Hash[Symbol, Integer]) -> void
      def []=(name, counts)
        System::Cache.locked(System::Cache.path("budgets", System::Cache.key(path))) do
          System::AtomicFile.write(path, "#{JSON.pretty_generate({"format" => FORMAT, "budgets" => all.merge(name => counts).sort.to_h})}\n")
        end
      end

      private

      #: () -> Hash[String, untyped]
      def all
        return {} unless File.exist?(path)

        data = JSON.parse(Config::SourceText.decode(File.binread(path)))
        refuse("this file has format #{data["format"]}, and this Railgauge reads up to #{FORMAT}", "upgrade Railgauge") if data.fetch("format") > FORMAT
        data.fetch("budgets").each_value { |counts| raise TypeError unless counts.values.all?(Numeric) }
      rescue JSON::ParserError, KeyError, TypeError, NoMethodError, ArgumentError, EncodingError
        refuse("this is not a file of budgets, or it is damaged", "mend it, as after a merge conflict; or delete it, and record the budgets again")
      end

      #: (String, String) -> bot
      def refuse(message, hint) = raise(InputError.new("#{path}: #{message}; #{hint}"))
    end
  end
end
