# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # What probe/profiler/audit.rb has seen in one trial.
      class Survey < Value
        defaults requests: [], loads: [], lazy_loads: [], queries: [], scans: [], partials: [], rails: nil

        attr_reader :requests #: Array[Requests]
        attr_reader :loads #: Array[Load]
        attr_reader :lazy_loads #: Array[LazyLoad]
        attr_reader :queries #: Array[Query]
        attr_reader :scans #: Array[Scan]
        attr_reader :partials #: Array[Partials]
        # The version of Active Record, such as "7.2".
        attr_reader :rails #: String?

        #: (Hash[String, untyped]) -> Survey
        def self.from_probe(fields)
          new(
            requests: fields["requests"].to_a.map { |one| Requests.from_stored(one) },
            loads: fields["loads"].to_a.map { |one| Load.from_stored(one) },
            lazy_loads: fields["lazy_loads"].to_a.map { |one| LazyLoad.from_stored(one) },
            queries: fields["queries"].to_a.map { |one| Query.from_stored(one) },
            scans: fields["scans"].to_a.map { |one| Scan.from_stored(one) },
            partials: fields["partials"].to_a.map { |one| Partials.from_stored(one) },
            rails: fields["rails"]
          )
        end

        # Of two processes together.
        #: (Survey) -> Survey
        def +(other)
          with(
            requests: requests + other.requests, loads: loads + other.loads, lazy_loads: lazy_loads + other.lazy_loads,
            queries: queries + other.queries, scans: scans + other.scans, partials: partials + other.partials,
            rails: rails || other.rails
          )
        end
      end
    end
  end
end
