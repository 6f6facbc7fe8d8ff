# frozen_string_literal: true

module Railgauge
  module Staging
    # The gems that one variant runs with: the workload's bundle, and Puma for an app that lacks it.
    class Gems < Value
      defaults env: {}, versions: {}, supplied_paths: [], lock: nil, given_lock: nil

      attr_reader :env #: Hash[String, String]
      attr_reader :versions #: Hash[String, String]
      # Added at the end of the load path, which needs no edit to the Gemfile.
      attr_reader :supplied_paths #: Array[String]
      # The lock file as it was used, and as it came.
      attr_reader :lock #: String?
      attr_reader :given_lock #: String?

      # With those gems of another bundle that it lacks.
      #: (Rubies::Bundle) -> Gems
      def plus(bundle)
        lacking = bundle.gems.except("bundler", *versions.keys)
        paths = lacking.keys.flat_map { |name| bundle.load_paths.fetch(name) }
        with(versions: versions.merge(lacking), supplied_paths: supplied_paths + paths)
      end
    end
  end
end
