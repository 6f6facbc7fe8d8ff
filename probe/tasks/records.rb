# frozen_string_literal: true

require_relative "../test_rows/ids"

module RailgaugeProbe
  # Runs the Ruby of a scenario's `records` in the app, and reports what each gives.
  #
  #   records.rb ACCOUNT CODE...
  class RecordsTask
    MOST_ELEMENTS = 100_000

    # The `self` of that Ruby. Code that asks for the user runs again for each.
    class Scope
      def initialize(number, account_code)
        @number = number
        @account_code = account_code
        @personal = false
      end

      def personal?
        @personal
      end

      def number
        @personal = true
        @number
      end

      def account
        raise NameError, "the scenario declares no `account`" if @account_code.empty?

        evaluate(@account_code) || raise(ArgumentError, "`account` gave nil for user #{@number}")
      end

      def test_row(label, column = :id)
        TestRows::Ids.values(label, column, number)
      end

      # At the top level, since here the probe's constants would hide the app's.
      def evaluate(code)
        instance_eval(&TOPLEVEL_BINDING.eval("proc do #{code}\nend", "records"))
      end

      def inspect
        "records"
      end
    end

    def initialize(arguments)
      @account_code, *@codes = arguments.map { |argument| argument.dup.force_encoding("UTF-8") }
    end

    def run
      load_app
      # A run that is resumed, or shared among hosts, must get the same from `sample` and `shuffle`.
      srand(1)
      @codes.each { |code| Record.announce("records", report(code)) }
    end

    private

    def load_app
      return require(File.expand_path("config/environment")) if File.file?("config/environment.rb")

      rack_builder.parse_file(File.expand_path("config.ru"))
    end

    # As Puma chooses, for an app that has no Rack.
    def rack_builder
      require "rack"
      ::Rack::Builder
    rescue LoadError
      require "puma/rack/builder"
      ::Puma::Rack::Builder
    end

    def report(code)
      first = Scope.new(1, @account_code)
      lists = [list(first.evaluate(code))]
      others = first.personal? ? (2..Integer(ENV.fetch("RAILGAUGE_USERS"))) : []
      {"lists" => lists + others.map { |number| list(Scope.new(number, @account_code).evaluate(code)) }}
    rescue StandardError, ScriptError => error
      {"error" => Failure.chain(error).first}
    end

    def list(value)
      raise TypeError, "it gave #{value.class}, not a list" if !value.is_a?(Enumerable) || value.is_a?(Hash)

      elements = value.take(MOST_ELEMENTS + 1)
      raise RangeError, "it gave more than #{MOST_ELEMENTS} elements" if elements.size > MOST_ELEMENTS

      elements.each { |element| check(element) }
    end

    def check(element)
      case element
      when Array then element.each { |part| check(part) }
      when String, Symbol, Integer, Float then nil
      else raise TypeError, "the list holds #{element.nil? ? "nil" : element.class}"
      end
    end
  end
end

RailgaugeProbe::RecordsTask.new(ARGV.slice!(0..-1)).run
