# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Finds the request that takes a write back, so that the two can be repeated without end.
      class Pairing
        # @rbs @rows: Hash[String, Row]
        # @rbs @accounts: Accounts
        # @rbs @writes: Array[Request]

        #: (Hash[String, Row], Accounts, Array[Request]) -> void
        def initialize(rows, accounts, writes)
          @rows = rows
          @accounts = accounts
          @writes = writes.reject(&:disturbs_account)
        end

        # An app may refuse another role with the very redirect that it gives on success, so both have the same one.
        #: (Request) -> Play?
        def play_of(request)
          others = @writes.select do |other|
            other.target != request.target && @accounts.role_of(other) == @accounts.role_of(request)
          end
          alike_first = others.partition { |other| other.media_type == request.media_type }.flatten(1)
          alike_first.lazy.filter_map { |other| deleting(request, other) || switching_back(request, other) }.first
        end

        private

        #: (Request, Request) -> Play?
        def deleting(request, undo)
          return if request.deleted.any? || undo.parts.any?(&:varied?)

          made = request.inserted.select { |row| undo.deleted.any? { |label| table_of(label) == row.table } }
          return if made.empty? || undo.inserted.any? { |row| made.map(&:table).include?(row.table) }

          named = undo.parts("row").find { |part| undo.deleted.include?(part.label) }
          return by_parents(request, undo, made) unless named

          row = made.find { |each| each.table == table_of(named.label) }
          pair(request, undo, except: named.label)&.with(made: row) if row && findable?(row, named, undo)
        end

        # As with `POST /stories/1/unsave`. That deletes the new row only if there can be no other.
        #: (Request, Request, Array[Insertion]) -> Play?
        def by_parents(request, undo, made)
          pair(request, undo) if made.all?(&:single) && request.parts.none?(&:varied?)
        end

        # If the answer does not name the row, it is the one with the highest id on the page that follows.
        #: (Insertion, Part, Request) -> bool
        def findable?(row, part, undo)
          row.places.key?(part.column) || (row.numbered && part.column == "id" && undo.path.include?(part))
        end

        #: (Request, Request) -> Play?
        def switching_back(request, undo)
          return if request.parts.any?(&:varied?) || request.inserted.any?(&:single) || undo.deleted.any?

          pair(request, undo) if request.switches.map(&:reversed).intersect?(undo.switches)
        end

        # Nil if `undo` names a row of a kind that the request does not.
        #: (Request, Request, ?except: String?) -> Play?
        def pair(request, undo, except: nil)
          own = [*request.parts("row").map(&:label), request.account].compact
          labels = undo.parts("row").map(&:label).uniq - [except]
          counterparts = labels.to_h do |label|
            same_kind = own.find { |other| table_of(other) == table_of(label) }
            [label, (label == undo.account) ? request.account : same_kind]
          end
          Play.new(request:, undo:, counterparts:) if counterparts.values.all?
        end

        #: (String) -> String
        def table_of(label) = @rows.fetch(label).table
      end
    end
  end
end
