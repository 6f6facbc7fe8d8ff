# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # The people whom rows belong to: the simulated users' accounts, and others, so that a page names many.
    class Owners
      ROWS_EACH = 3
      # With more accounts than this, each owns one row of a table.
      FEW_ACCOUNTS = 10

      attr_accessor :accounts, :others

      # `model` is nil if the app has no accounts.
      def initialize(model)
        @model = model
        @accounts = []
        @others = []
      end

      def all
        accounts + others
      end

      def model?(model)
        !@model.nil? && model.table_name == @model.table_name
      end

      # Whether the association can lead to one of them.
      def target_of?(association)
        !@model.nil? && !association.polymorphic? && !!(@model <= association.klass)
      end

      # How many of a table's first rows are the accounts'.
      def share
        accounts.size * ((accounts.size > FEW_ACCOUNTS) ? 1 : ROWS_EACH)
      end

      def of_row(number)
        return accounts.rotate(number).first if number < share || others.empty?

        others.rotate(number - share).first
      end

      def after(owner, steps)
        all.rotate(all.index(owner).to_i + steps).first
      end
    end
  end
end
