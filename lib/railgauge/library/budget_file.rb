# frozen_string_literal: true

require "json"

module Railgauge
  module Library
    # The recorded budgets of one Ruby version, by name.
    class BudgetFile
      # @rbs!
      #   type budgets = Hash[String, Hash[String, Integer]]

      FORMAT = 1 #: Integer
      FOLDER = "railgauge/budgets" #: String
      # Room for some 100,000 budgets.
      MOST_MEGABYTES = 16 #: Integer

      attr_reader :path #: String

      #: () -> String
      def self.default_path
        minor_version = RUBY_ENGINE_VERSION[/\d+\.\d+/]
        File.join(ENV.fetch("RAILGAUGE_BUDGETS", FOLDER), "#{RUBY_ENGINE}-#{minor_version}.json")
      end

      #: (?String) -> void
      def initialize(path = BudgetFile.default_path)
        @path = File.expand_path(path)
      end

      #: (String) -> Hash[Symbol, Integer]?
      def counts_of(name) = read_budgets[name]&.transform_keys(&:to_sym)

      # It holds a lock, since tests may run in several processes at once.
      #: (String, Hash[Symbol, Integer]) -> void
      def record(name, counts)
        System::Cache.locked(System::Cache.path("budgets", System::Cache.key(path))) do
          budgets = read_budgets.merge(name => counts.transform_keys(&:to_s))
          text = JSON.pretty_generate({"format" => FORMAT, "budgets" => budgets.sort.to_h})
          System::AtomicFile.write(path, "#{text}\n")
        end
      end

      private

      #: () -> budgets
      def read_budgets
        return {} unless File.exist?(path)

        document = JSON.parse(read_text)
        refuse_damage unless document.is_a?(Hash) && document["format"].is_a?(Numeric)
        check_format(document["format"])
        refuse_damage unless budgets?(document["budgets"])
        document["budgets"]
      rescue JSON::ParserError
        refuse_damage
      end

      #: () -> String
      def read_text
        System::TextFile.read(path, most_bytes: MOST_MEGABYTES * 1024 * 1024) do
          hint = "delete it, and record the budgets again"
          raise InputError.new("the file is larger than #{MOST_MEGABYTES} MB", hint:)
        end
      rescue InputError => error
        refuse(error.message, hint: error.hint, line: error.at&.line)
      end

      #: (Numeric) -> void
      def check_format(format)
        return if format <= FORMAT

        refuse("this file has format #{format}, and this Railgauge reads up to #{FORMAT}", hint: "upgrade Railgauge")
      end

      #: (json) -> bool
      def budgets?(budgets)
        budgets.is_a?(Hash) && budgets.values.all? { |counts| counts.is_a?(Hash) && counts.values.all?(Numeric) }
      end

      #: () -> bot
      def refuse_damage
        hint = "mend it, as after a merge conflict; or delete it, and record the budgets again"
        refuse("this is not a file of budgets, or it is damaged", hint:)
      end

      # A test framework shows only an error's message, so the place and the hint go into that.
      #: (String, hint: String?, ?line: Integer?) -> bot
      def refuse(problem, hint:, line: nil)
        place = line ? "#{path}:#{line}" : path
        raise InputError, "#{place}: #{problem}; #{hint}"
      end
    end
  end
end
