# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # The accounts that a scenario signs in as. Tests make an account each, but every sign-in costs a trial time, so
      # those with the same role become one, which owns the rows of them all.
      class Accounts
        MOST_ROLES = 5 #: Integer
        APART = "writing" #: String

        # @rbs!
        #   type role = Array[String]

        # @rbs @rows: Hash[String, Row]
        # @rbs @roles: Array[role]
        # @rbs @labels: Hash[role, String]
        # @rbs @stand_ins: Hash[String, String]

        # Of the requests' roles, it takes the few that reach the most actions.
        #: (Hash[String, Row], Array[Request]) -> void
        def initialize(rows, requests)
          @rows = rows
          @labels = {}
          @stand_ins = {}
          @roles = widest_roles(requests)
        end

        # Nil for a visitor. A fixture has rows that are its alone, so it stands for no other.
        #: (Request) -> role?
        def role_of(request)
          row = request.account&.then { |label| @rows.fetch(label) }
          return unless row

          row.lasting ? [row.label] : [row.table] + row.role.to_a
        end

        #: (Request) -> bool
        def playable?(request)
          role = role_of(request)
          role.nil? || @roles.include?(role)
        end

        # Makes the request's account one with the others of its role, or with those of them that are kept apart.
        #: (Request, ?apart: bool) -> void
        def admit(request, apart: false)
          role = role_of(request)
          label = request.account
          return unless role && label

          role += [APART] if apart && !@rows.fetch(label).lasting
          merge(label, into: @labels[role] ||= label)
        end

        # The account that the request's would become one with.
        #: (Request) -> String?
        def usual_for(request) = role_of(request)&.then { |role| @labels[role] }

        # The label of the row that takes the place of this one.
        #: (String) -> String
        def stand_in(label) = @stand_ins.fetch(label, label)

        # Those that have been admitted.
        #: () -> Array[String]
        def labels = @labels.values

        # The name of its session: a fixture's own, or what sets it apart from the other accounts.
        #: (String) -> String
        def name_of(label)
          row = @rows.fetch(stand_in(label))
          names = Draft.named_apart(labels.map { |each| Draft.new(name: description_of(@rows.fetch(each)), lines: []) })
          names.fetch(labels.index(row.label).to_i).name
        end

        private

        #: (Array[Request]) -> Array[role]
        def widest_roles(requests)
          targets = {} #: Hash[role, Array[String]]
          requests.each { |request| role_of(request)&.then { |role| (targets[role] ||= []) << request.target } }
          chosen = [] #: Array[role]
          MOST_ROLES.times do
            reached = chosen.flat_map { |role| targets.fetch(role) }
            gains = targets.transform_values { |own| (own.uniq - reached).size }.select { |_role, gain| gain.positive? }
            gains.keys.max_by { |role| gains.fetch(role) }&.then { |role| chosen << role }
          end
          chosen
        end

        # What the account belongs to, such as its company, becomes one too.
        #: (String, into: String) -> void
        def merge(label, into:)
          row, other = @rows.fetch_values(label, into)
          return if row.nil? || other.nil? || label == into || row.lasting || @stand_ins.key?(label)
          return if row.table != other.table || labels.include?(label)

          @stand_ins[label] = into
          row.references.each do |column, parent|
            other.references[column]&.then { |other_parent| merge(parent, into: stand_in(other_parent)) }
          end
        end

        #: (Row) -> String
        def description_of(row)
          return row.label if row.lasting

          roles = labels.filter_map { |label| @rows.fetch(label).role }
          common = roles.inject { |shared, role| shared & role } || []
          own = (row.role || []) - common #: Array[String]
          words = own.take(2).map { |trait| trait.sub(/\Ais_|\A\w+=/, "") }
          apart = @labels.key(row.label).to_a & [APART]
          [*apart, *words, row.label.sub(/_\d+\z/, "")].join("_")
        end
      end
    end
  end
end
