# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # What one variant's processes did in the untimed pass, as far as a change to their code may show in it.
      class Footprint < Value
        # A query's shape, and the app's own line that sends it.
        class Query < Value
          attr_reader :sql #: String
          attr_reader :file #: String?
          attr_reader :line #: Integer?
        end

        VIEWS = "app/views/" #: String

        defaults marks: nil, opened: nil, steps: [], routes: {}

        # By the path of each changed file. Nil if its Ruby cannot tell.
        attr_reader :marks #: Hash[String, Marks]?
        # Which of the changed files any process has opened. Nil if the system cannot tell.
        attr_reader :opened #: Array[String]?
        # For each step, how often one action sent each query.
        attr_reader :steps #: Array[Hash[Query, Float]]
        # Of a Rails app: by "stories#show", such as "GET /stories/:id".
        attr_reader :routes #: Hash[String, Array[String]]

        #: (String) -> Marks
        def marks_of(path) = marks&.[](path) || Marks.new

        # Of a file that Ruby has not compiled under its name. One that was opened may have run under another, but
        # Rails also opens the views that it only takes digests of.
        #: (String, Version) -> RubyRun::fate
        def fate_of_uncompiled(path, version)
          return :unknown unless marks
          return :missed if routes.any? && path.start_with?(VIEWS)

          (opened&.include?(version.file) == false) ? :missed : :unknown
        end
      end
    end
  end
end
