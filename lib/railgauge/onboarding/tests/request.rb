# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # One request of a test that passed, as probe/tasks/tests/description.rb describes it.
      class Request < Reading
        defaults query: nil, body: nil, json: false, headers: {}, media_type: "", location: nil, form_suffix: nil,
          token_place: nil, account: nil, rows: [], loaded: [], queries: 0, lists: [], inserted: [], deleted: [],
          updates: false, switches: [], disturbs_account: false

        # A query for rows of a table, with no limit.
        class List < Reading
          attr_reader :table #: String
          # Those that it narrows the rows by.
          attr_reader :columns #: Array[String]
        end

        # A change of state, such as from draft to published.
        class Switch < Reading
          attr_reader :column #: String
          attr_reader :from #: String
          attr_reader :to #: String

          #: () -> Switch
          def reversed = with(from: to, to: from)
        end

        # The test's file and line.
        attr_reader :place #: String
        attr_reader :verb #: String
        attr_reader :controller #: String
        attr_reader :action #: String
        # The path and each header's value are pieces to be joined.
        attr_reader :path #: Array[String | Part]
        attr_reader :headers #: Hash[String, Array[String | Part]]
        attr_reader :query #: Part::value
        attr_reader :body #: Part::value
        # Whether the body is JSON.
        attr_reader :json #: bool

        attr_reader :status #: Integer
        attr_reader :media_type #: String
        # The segments of the path that it redirected to, with nil for each that varies.
        attr_reader :location #: Array[String?]?
        # What the path of the page with its form has after its own, such as "/new".
        attr_reader :form_suffix #: String?
        # The keys of a token in its JSON answer.
        attr_reader :token_place #: Array[String]?

        # These are labels of rows: who was signed in, all that were there, and those that it loaded and deleted.
        attr_reader :account #: String?
        attr_reader :rows #: Array[String]
        attr_reader :loaded #: Array[String]
        attr_reader :deleted #: Array[String]

        attr_reader :queries #: Integer
        attr_reader :lists #: Array[List]
        attr_reader :inserted #: Array[Insertion]
        # Whether it changed a row in a way that can be repeated.
        attr_reader :updates #: bool
        attr_reader :switches #: Array[Switch]
        # Whether it changed how someone signs in, or took an account away.
        attr_reader :disturbs_account #: bool

        # @rbs override
        def self.stored_fields(object)
          parts = %w[path query body].to_h { |field| [field.to_sym, Part.read(object[field])] }
          super.merge(parts, {
            headers: object["headers"].to_h.transform_values { |pieces| Part.read(pieces) },
            lists: object["lists"].to_a.map { |list| List.from_stored(list) },
            inserted: object["inserted"].to_a.map { |row| Insertion.from_stored(row) },
            switches: object["switches"].to_a.map { |switch| Switch.from_stored(switch) }
          })
        end

        #: () -> String
        def target = "#{controller}##{action}"

        #: () -> bool
        def read? = %w[GET HEAD].include?(verb)

        # The text of its GraphQL query, since all of those go to one action.
        #: () -> String?
        def graphql
          _name, text = Part.leaves(body).assoc("query")
          text if text.is_a?(String) && text.include?("{")
        end

        #: () -> bool
        def redirect? = Traffic::Response::REDIRECTS.include?(status)

        #: () -> bool
        def writes? = updates || [inserted, deleted, switches].any?(&:any?)

        # Every value that it sends, each under the name of its field or header.
        #: () -> Array[[String, Part | Row::cell]]
        def leaves
          values = [path, query, body] #: Array[Part::value]
          in_headers = headers.flat_map { |name, pieces| Part.leaves([*pieces], name) }
          values.flat_map { |value| Part.leaves(value) } + in_headers
        end

        #: (*String) -> Array[Part]
        def parts(*kinds)
          leaves.filter_map { |_name, leaf| leaf if leaf.is_a?(Part) && (kinds.empty? || kinds.include?(leaf.kind)) }
        end

        # Whether a header carries a token from a row, which then takes the place of a session.
        #: () -> bool
        def own_token?
          credentials = headers.select { |name, _pieces| System::Masking::Names.secret?(name) }
          credentials.values.flatten.any? { |piece| piece.is_a?(Part) && piece.kind == "row" }
        end
      end
    end
  end
end
