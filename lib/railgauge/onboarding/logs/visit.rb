# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Requests that one action can stand for.
      class Visit < Value
        # One request.
        class Hit < Value
          attr_reader :target #: Target
          attr_reader :query #: Hash[String, String]
          # By parameter: the harmless values, and the numbers that stand for the others.
          attr_reader :values #: Hash[String, String]
          attr_reader :ids #: Hash[String, Integer]

          #: (Target, Array[Integer | String], Hash[String, String]) -> Hit
          def self.of(target, found, query)
            values = {} #: Hash[String, String]
            ids = {} #: Hash[String, Integer]
            target.parameters.zip(found) do |name, value|
              values[name] = value if value.is_a?(String)
              ids[name] = value if value.is_a?(Integer)
            end
            new(target:, query: target.read? ? query : Request::NO_QUERY, values:, ids:)
          end

          # The second page and the third are the same work.
          #: () -> String
          def kind
            words = [*values, *query].sort.map { |name, value| "#{name}=#{value.sub(/\A\d+\z/, "")}" }
            [target.path, target.extension, target.format, *words].join(" ")
          end
        end

        # A kind of request that has less than this share counts as the commonest kind of its action.
        LEAST_SHARE = 0.01 #: Float
        # Such a value says less than its key.
        NO_NAME = /\A(\d|#{Query::ANY_WORD}\z)/ #: Regexp

        attr_reader :target #: Target
        attr_reader :query #: Hash[String, String]
        attr_reader :values #: Hash[String, String]
        # By parameter, where it is not zero.
        attr_reader :skew #: Hash[String, Float]
        attr_reader :count #: Integer

        # For each action of a controller, its kinds of visit. The commonest come first.
        #: (Array[Request], Recognition) -> Array[Array[Visit]]
        def self.by_action(requests, recognition)
          hits = recognition.requests.each_with_index.filter_map do |answer, index|
            number = answer.first
            next unless number.is_a?(Integer)

            Hit.of(recognition.targets.fetch(number), answer.drop(1), requests.fetch(index).query)
          end
          actions = hits.group_by { |hit| [hit.target.name, hit.target.read?] }.values
          largest_first(actions).map { |action| kinds_of(action, least: LEAST_SHARE * hits.size) }
        end

        #: (Array[Hit], least: Float) -> Array[Visit]
        def self.kinds_of(hits, least:)
          kinds = largest_first(hits.group_by(&:kind).values)
          others = kinds.drop(1).select { |kind| kind.size >= least }.map { |kind| of(kind) }
          [of(kinds.fetch(0)).with(count: hits.size - others.sum(&:count)), *others]
        end

        #: (Array[Hit]) -> Visit
        def self.of(hits)
          usual = largest_first(hits.group_by { |hit| [hit.values, hit.query] }.values).fetch(0).fetch(0)
          skew = usual.ids.keys.to_h { |name| [name, Skew.of(hits.filter_map { |hit| hit.ids[name] })] }
          new(
            target: usual.target, query: usual.query, values: usual.values, count: hits.size,
            skew: skew.select { |_name, exponent| exponent.positive? }
          )
        end

        #: (Array[Array[Hit]]) -> Array[Array[Hit]]
        def self.largest_first(groups) = groups.sort_by.with_index { |group, index| [-group.size, index] }
        private_class_method :kinds_of, :of, :largest_first

        # Such as "posts#index json page".
        #: () -> String
        def name
          words = values.merge(query).map { |key, value| value.match?(NO_NAME) ? key : value }
          [target.name, target.extension || target.format, *words].compact.join(" ")
        end
      end
    end
  end
end
